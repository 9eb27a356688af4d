"""What each script or notebook would do if it were run. Rules, the inventory and the forecast share this."""
