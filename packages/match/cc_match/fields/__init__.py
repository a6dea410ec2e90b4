"""One function for each field, named after it and listed in cc_rules.vocabulary.

It takes an event and returns the field's forms, or None if the event lacks the field.
"""
