"""Internal. Optional mail: addresses, password resets and reminders.

A hall that sends no mail loads only `settings`.
"""
