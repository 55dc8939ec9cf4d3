"""The "changes in existing law" of a committee's report, as lines that have no format yet."""
