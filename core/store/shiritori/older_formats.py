"""What it takes to read games that earlier releases stored, and that no migration rewrites."""

import json

# Format 3 stored only the rules that differed from these. They never change, whatever the defaults become.
UNSTATED_RULES = json.loads("""{
    "mode": "classic", "language": "en", "opponent": null, "lives": 0, "take_turns": false, "min_length": 0,
    "rising": false, "link": 1, "banned_letter": "", "required_letter": "", "first_letter": "", "reuse_after": 0,
    "lenient_dakuten": false, "party_lives": 3, "turn_seconds": 20, "names": false, "strict": false
}""")

# SQL for the language of a row of `games`, including one from format 3 that names none.
LANGUAGE = f"coalesce(json_extract(rules, '$.language'), '{UNSTATED_RULES['language']}')"
