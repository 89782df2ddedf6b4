"""Whether everyday work costs more as hands and transfers pile up."""
