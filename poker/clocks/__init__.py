"""What happens without a click: the sweep, presence and outages."""
