"""The toy as pymunk bodies. Nothing outside this folder imports pymunk."""
