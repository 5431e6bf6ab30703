"""Whom Wordplay trusts, on every connection that it makes: to Discord's API, to its gateway, and for downloads."""

import ssl
from functools import cache

import certifi


@cache
def tls_context() -> ssl.SSLContext:
    """The TLS settings for every connection that we make, which trust the system's root certificates and certifi's.

    Neither is enough alone. python.org's Python finds no roots on a Mac, and only the system knows the root of a
    company's proxy.
    """
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    context.set_alpn_protocols(["http/1.1"])
    return context
