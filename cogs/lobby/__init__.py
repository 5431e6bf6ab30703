"""/setup, /play, the hub and the weekly recap. It knows each game only as a `Host`."""
