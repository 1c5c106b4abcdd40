"""Explosion effects with the same bits on every CPU and Vulkan driver, over libbrisance."""

from brisance._library import Error, Status, version
from brisance._records import Effects, Event, Field, ParticleState, Sample, Volume
from brisance._world import Checkpoint, World

__all__ = ["Checkpoint", "Effects", "Error", "Event", "Field", "ParticleState", "Sample", "Status",
           "Volume", "World", "version"]
