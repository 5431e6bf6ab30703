"""The rules of Shiritori. `validity` has the three rules, and `judging` what a message comes to."""
