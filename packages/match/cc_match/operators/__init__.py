"""One function for each operator, named after it and listed in cc_rules.vocabulary.

It takes a form, a check and the event, and yields what it finds. It is never asked about its
`not_` twin, which holds when nothing is found. llm_evaluate alone works in batches.
"""
