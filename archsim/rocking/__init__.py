"""The rocking four-link: an arch on a fixed base as three rigid links on four hinges. It needs no pymunk."""
