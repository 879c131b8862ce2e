"""What a sensor or an eye sees: rays are traced backward from it, through a scene, to painted cards."""
