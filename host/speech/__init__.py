"""Sound in and out: devices, recognisers and voices."""
