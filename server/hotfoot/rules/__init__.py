"""The rules of a chase. Pure: dice and ids come in as arguments, and events go out as data.

A chase is an agenda of steps for each group. `engine.advance` runs them until one opens asks,
which people, autopilot and the odds all answer the same way. docs/rules.md numbers the rules.
"""
