"""What a teaching view shows at one moment, as plain data. `display/` and `js/` both draw it."""
