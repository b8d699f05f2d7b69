"""Tables in play: the commit loop, catch-up, autopilot's pace and presence."""
