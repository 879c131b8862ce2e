"""Three experiments that are ready to do. Each finds a constant from a straight line."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from sphl_app.kit.definition import Values
from sphl_app.web.lab.fit import Estimate, Line
from sphl_app.web.lab.setup import Setup


@dataclass(frozen=True)
class Experiment:
    title: str
    method: str
    query: str
    constant: str  # the control that it measures
    fixed: tuple[str, ...]  # the others that its result rests on
    found: Callable[[Line, Values], Estimate]

    def is_set_up(self, setup: Setup) -> bool:
        """Whether the axes are those on which the line means what `found` takes it to."""
        wanted = dict(parse_qsl(self.query))
        usual = {"x": "", "y": "", "x_as": "plain", "y_as": "plain", "x_scale": "linear", "y_scale": "linear"}
        return wanted["figure"] == setup.figure.name and all(
            setup.choices[key] == wanted.get(f"lab.{key}", value) for key, value in usual.items()
        )


def _focal_length(line: Line, values: Values) -> Estimate:
    return line.intercept.inverse().scaled(-1 if values["kind"] == "diverging" else 1)


EXPERIMENTS = (
    Experiment(
        "Snell’s law",
        "Send the light in at several angles, and take a reading at each. Since n₁ sin θ₁ = n₂ sin θ₂, the "
        "sines lie on a line whose slope is n₁/n₂.",
        "figure=refraction&lab.vary=angle&lab.record=refraction_angle&lab.from=10&lab.to=80&lab.steps=8"
        "&lab.x=angle&lab.x_as=sin&lab.y=.refraction_angle&lab.y_as=sin&n2=1.33",
        "n2",
        ("n1",),
        lambda line, values: line.slope.inverse().scaled(values["n1"]),
    ),
    Experiment(
        "A focal length",
        "Move the object, and take a reading of where its image is. Since 1/s′ = 1/f − 1/s, the line has a "
        "slope of −1 and meets the axis at 1/f. A real lens is a little stronger off its axis, so open it up "
        "and see the result drift.",
        "figure=focus&lab.vary=distance&lab.record=image_distance&lab.from=60&lab.to=130&lab.steps=8"
        "&lab.x=distance&lab.x_as=inverse&lab.y=.image_distance&lab.y_as=inverse&diameter=3&height=2",
        "focal_length",
        ("kind",),
        _focal_length,
    ),
    Experiment(
        "Newton’s rings",
        "One reading measures ten dark rings. Ring m has r² = mλR/n, where n is the index of the gap, so the "
        "slope of r² against m gives the radius R of the lens.",
        "figure=newton-rings&lab.vary=wavelength&lab.record=dark_radii&lab.from=450&lab.to=650&lab.steps=3"
        "&lab.x=%23&lab.y=.dark_radii&lab.y_as=square",
        "radius",
        ("wavelength", "n2", "light"),
        lambda line, values: line.slope.scaled(values["n2"] / (values["wavelength"] * 1e-6)),
    ),
)
