"""The one pool of workers, on this machine or on a cluster."""
