"""The lens library in the terms of the SphL paper."""
