#!/usr/bin/env python3
"""Draws the built-in ground textures beside this file. Needs `.ci/requirements.txt`.

Everything wraps round: noise is made in the frequency domain, and marks that cross an edge are drawn on both sides.
Broad patches are kept faint, because they are what gives a repeat away. Light comes from the top left.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Array = NDArray[Any]

SIDE = 512
OVERSAMPLING = 3
Y, X = np.mgrid[:SIDE, :SIDE].astype(float)


def rgb(code: int) -> Array:
    return np.array([code >> 16, code >> 8 & 255, code & 255], float)


def noise(rng: Generator, wavelength: float, stretch: float = 1.0) -> Array:
    """Mean 0 and deviation 1, with features of about that size, `stretch` times as wide as they are tall."""
    frequencies = np.fft.fftfreq(SIDE)
    cycles = np.hypot(frequencies[None] * stretch, frequencies[:, None]) * wavelength + 1e-9
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(SIDE, SIDE))) * np.exp(-(np.log(cycles) ** 2) / 0.3)).real
    return field / field.std()


def layered(rng: Generator, *waves: tuple[float, float], stretch: float = 1.0) -> Array:
    return sum((weight * noise(rng, wavelength, stretch) for wavelength, weight in waves), np.zeros_like(X))


def ramp(field: Array, *codes: int) -> Array:
    """Colours a field that runs from about -2 to 2."""
    stops, colours = np.linspace(-2, 2, len(codes)), np.array([rgb(code) for code in codes])
    return np.stack([np.interp(field, stops, colours[:, channel]) for channel in range(3)], -1)


def light(height: Array) -> Array:
    """Positive on slopes that face the light."""
    down, across = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
    return 0.4 * down + 0.3 * across


def lit(picture: Array, amount: Array) -> Array:
    """Warm in the light and cool in the shade."""
    return picture * (1 + amount[..., None] * np.array([1.05, 1.0, 0.85]))


def cells(rng: Generator, across: int, jitter: float, warp: float) -> tuple[Array, Array, Array]:
    """Irregular tiles: for each pixel its tile's number, its distance to the edge, and its place from the centre."""
    pitch = SIDE / across
    row, column = np.mgrid[:across, :across]
    seeds = (np.stack([column + row % 2 / 2, row], -1) + rng.uniform(-jitter, jitter, (across, across, 2))) * pitch
    at = np.stack(
        [X + warp * layered(rng, (pitch, 1), (pitch / 4, 0.3)), Y + warp * layered(rng, (pitch, 1), (pitch / 4, 0.3))],
        -1,
    )
    near = []
    for down in range(-2, 3):
        for right in range(-2, 3):
            y, x = ((Y // pitch).astype(int) + down) % across, ((X // pitch).astype(int) + right) % across
            near.append((y * across + x, (at - seeds[y, x] + SIDE / 2) % SIDE - SIDE / 2))
    numbers, offsets = (np.array(part) for part in zip(*near, strict=True))
    squares = (offsets**2).sum(-1)
    nearest = squares.argmin(0)[None]
    own = np.take_along_axis(offsets, nearest[..., None], 0)
    apart = np.linalg.norm(offsets - own, axis=-1)
    edges = np.where(apart > 1e-6, (squares - squares.min(0)) / (2 * apart + 1e-9), 1e3)
    rounded = -np.log(np.exp(-edges / 1.6).sum(0)) * 1.6
    return np.take_along_axis(numbers, nearest, 0)[0], rounded, own[0]


class Sheet:
    """A picture to put small marks on."""

    def __init__(self, rng: Generator, picture: Array) -> None:
        self.rng, self.under = rng, picture
        self.image = Image.fromarray(
            picture.clip(0, 255).astype(np.uint8).repeat(OVERSAMPLING, 0).repeat(OVERSAMPLING, 1)
        )
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def places(self, count: int, density: Array | None = None) -> list[tuple[Array, Array]]:
        """From the top down, each with the colour that was there at first."""
        at = self.rng.uniform(0, SIDE, (count, 2))
        if density is not None:
            at = at[self.rng.random(count) < density[at[:, 1].astype(int), at[:, 0].astype(int)]]
        return [(point, self.under[int(point[1]), int(point[0])]) for point in at[at[:, 1].argsort()]]

    def polygon(self, points: Array | Sequence[Array], colour: Array, alpha: float = 1.0) -> None:
        points, fill = np.array(points), (*np.clip(colour, 0, 255).astype(int), int(255 * alpha))
        shifts = [[0] + [SIDE] * bool(axis.min() < 0) + [-SIDE] * bool(axis.max() > SIDE) for axis in points.T]
        for shift in ((x, y) for x in shifts[0] for y in shifts[1]):
            self.pen.polygon([tuple(point) for point in (points + shift) * OVERSAMPLING], fill)

    def oval(self, radius: float, squash: float = 0.75, lumpiness: float = 0.0, turn: float = 0.0) -> Array:
        angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
        reach = radius * (1 + self.rng.uniform(-lumpiness, lumpiness, 8))
        points = (np.cos(angles) + 1j * squash * np.sin(angles)) * reach * np.exp(1j * turn)
        return np.stack([points.real, points.imag], -1)

    def blade(self, root: Array, angle: float, length: float, width: float, colour: Array, alpha: float = 1.0) -> None:
        along, across = np.array([np.sin(angle), -np.cos(angle)]), np.array([np.cos(angle), np.sin(angle)])
        middle, tip = root + along * length * 0.55, root + (along + across * angle * 0.35) * length
        self.polygon(
            [
                root - across * width / 2,
                middle - across * width * 0.45,
                tip,
                middle + across * width * 0.45,
                root + across * width / 2,
            ],
            colour,
            alpha,
        )

    def tuft(self, root: Array, colour: Array, size: float) -> None:
        self.polygon(root + self.oval(size * 0.55, 0.45) + (1, 0.5), colour * (0.55, 0.66, 0.7), 0.3)
        for angle in np.linspace(-0.7, 0.7, self.rng.integers(3, 6)) + self.rng.normal(0.1, 0.15):
            tone = self.rng.uniform(0, 1)
            self.blade(
                root + (angle * 2, 0),
                angle,
                size * self.rng.uniform(0.7, 1.2),
                1.7,
                colour + tone * np.array([26, 24, 6]),
            )

    def pebble(self, at: Array, radius: float, colour: Array) -> None:
        outline = self.oval(radius, lumpiness=0.2, turn=self.rng.normal(0, 0.5))
        self.polygon(at + outline * 1.1 + np.array([0.3, 0.45]) * radius, rgb(0x2A2020), 0.3)
        self.polygon(at + outline, colour * 0.88)
        self.polygon(at + outline * 0.7 - radius * 0.22, colour * 1.1)

    def picture(self) -> Array:
        return np.asarray(self.image.reduce(OVERSAMPLING), float)


def turf(rng: Generator, *codes: int) -> Sheet:
    sheet = Sheet(rng, ramp(layered(rng, (110, 0.33), (45, 0.42), (14, 0.3)), *codes))
    for at, colour in sheet.places(15000):
        tone = rng.normal(0, 0.06)
        sheet.blade(at, rng.normal(0.12, 0.35), rng.uniform(4, 8), 1.5, colour * (1 + tone * np.array([1.3, 1, 0.6])))
    for at, colour in sheet.places(1500, 0.35 + 0.3 * noise(rng, 40)):
        sheet.tuft(at, colour, rng.uniform(5, 9))
    return sheet


def grass(rng: Generator) -> Array:
    return turf(rng, 0x47803A, 0x5A933F, 0x74A548).picture()


def meadow(rng: Generator) -> Array:
    sheet = turf(rng, 0x6C9B42, 0x8BAE4C, 0xAFC05E)
    for petal, count in ((0xFBF8EC, 420), (0xF8D652, 330), (0xC9A6E6, 150)):
        for at, colour in sheet.places(count, 0.2 + 0.4 * noise(rng, 50)):
            radius = rng.uniform(1.3, 2.1)
            sheet.polygon(at + sheet.oval(radius * 1.2) + (0.7, 1.4), colour * 0.6, 0.5)
            sheet.polygon(at + sheet.oval(radius, 0.9), rgb(petal))
            sheet.polygon(at + sheet.oval(radius * 0.35, 1), rgb(0xE8A22E))
    return sheet.picture()


def forest(rng: Generator) -> Array:
    sheet = turf(rng, 0x2B5231, 0x376436, 0x4D763C)
    for at, colour in sheet.places(2200, 0.25 + 0.3 * noise(rng, 45)):
        leaf = sheet.oval(rng.uniform(1.8, 3.2), 0.5, turn=rng.uniform(0, np.pi))
        sheet.polygon(at + leaf + (0.5, 0.8), colour * 0.55, 0.5)
        sheet.polygon(at + leaf, (colour + rgb(rng.choice([0x8A6A34, 0xA07A38, 0x6E5430, 0x7C8A3C]))) / 2)
    for at, colour in sheet.places(70):
        for angle in np.arange(7) * 0.9 + rng.uniform(0, 1):
            way = np.array([np.cos(angle), np.sin(angle)]) * 4.5
            frond = at + way + sheet.oval(rng.uniform(3.5, 5), 0.3, turn=angle)
            sheet.polygon(frond + (0.8, 1.2), colour * 0.55, 0.5)
            sheet.polygon(frond, colour * rng.uniform(1.12, 1.32))
    return sheet.picture()


def dirt(rng: Generator) -> Array:
    colour = ramp(layered(rng, (100, 0.3), (34, 0.38), (9, 0.3), (2.6, 0.35)), 0x7B5A3C, 0x96724B, 0xB08C5E)
    sheet = Sheet(rng, lit(colour, light(layered(rng, (30, 0.16), (11, 0.07), (4, 0.03), stretch=1.4))))
    for at, colour in sheet.places(2600, 0.4 + 0.3 * noise(rng, 50)):
        sheet.pebble(
            at,
            0.7 + min(rng.exponential(0.6), 3.2),
            colour * rng.uniform(0.95, 1.15) + rng.uniform(0, 1) * np.array([0, 8, 22]),
        )
    return sheet.picture()


def sand(rng: Generator) -> Array:
    phase = 2 * np.pi * (24 * Y + 5 * X) / SIDE + layered(rng, (170, 1.5), (60, 0.45), stretch=1.1)
    ripples = np.sin(phase + 0.5 * np.sin(phase)) * (0.6 + 0.3 * noise(rng, 90)).clip(0.05, 1)
    colour = ramp(layered(rng, (120, 0.3), (30, 0.22), (2.4, 0.5)) + 0.25 * ripples, 0xD2B77E, 0xE3CD96, 0xF0E0B0)
    sheet = Sheet(rng, lit(colour, light(0.17 * ripples)))
    for at, colour in sheet.places(130):
        sheet.pebble(at, rng.uniform(0.6, 1.4), colour * rng.uniform(0.85, 1.1))
    return sheet.picture()


def snow(rng: Generator) -> Array:
    drifts = layered(rng, (70, 1), (26, 0.22), stretch=1.9)
    height = 4.2 * drifts - 1.6 * np.hypot(noise(rng, 55, 2.2), 0.12) + layered(rng, (7, 0.13), (2.6, 0.11))
    picture = ramp(light(height) * 1.5 + 0.5, 0xC2D2E8, 0xE3ECF6, 0xFAFCFE)
    return picture + 22 * (rng.random((SIDE, SIDE, 1)) < 0.004)


def stone(rng: Generator) -> Array:
    height, shade, tone = layered(rng, (14, 0.5), (5, 0.22), (2.5, 0.08)), np.zeros_like(X), np.zeros_like(X)
    for across, weight in ((6, 1.0), (16, 0.55)):
        number, edge, place = cells(rng, across, 0.5, 14 / across + 0.7)
        split = (0.55 + 0.5 * noise(rng, 70)).clip(0, 1) * weight
        tilt = rng.normal(0, 0.22 * weight, (across**2, 2))[number]
        height = height + 4.5 * split * (1 - np.exp(-np.maximum(edge, 0) / 3))
        shade = shade - 0.42 * split * np.exp(-np.maximum(edge, 0) / 1.1) + 0.16 * tilt[..., 0]
        tone = tone + (tilt * place).sum(-1) * across / 70
    colour = ramp(tone + layered(rng, (60, 0.3), (12, 0.22), (2.6, 0.25)), 0x6F737A, 0x8B8C8C, 0xA8A59D)
    lichen = ((layered(rng, (45, 0.8), (5, 0.6)) - 1.4) * 0.6).clip(0, 0.45)[..., None]
    return lit(colour * (1 - lichen) + rgb(0x84905E) * lichen, 0.2 * light(height) + shade)


def cobbles(rng: Generator) -> Array:
    number, edge, _ = cells(rng, 38, 0.3, 0.45)
    shades = np.array([rgb(code) for code in (0x9A958C, 0xA69E90, 0x8D8C8A, 0xB0A592, 0x958A7E)])
    colours = shades[rng.integers(0, len(shades), 38**2)] * rng.uniform(0.93, 1.06, (38**2, 1))
    height = 5 * (1 - np.exp(-np.maximum(edge, 0) / 2.2)) + layered(rng, (6, 0.2), (2.5, 0.1))
    joints, share = (
        ramp(layered(rng, (40, 0.8), (3, 0.5)), 0x54493C, 0x5E5543, 0x56633E),
        (edge + 0.3).clip(0, 1)[..., None],
    )
    return lit(colours[number] * share + joints * (1 - share), 0.2 * light(height))


def water(rng: Generator) -> Array:
    _, edge, _ = cells(rng, 14, 0.5, 2.0)
    glints = np.exp(-np.maximum(edge + 0.5, 0) / 1.8) * (0.5 + 0.35 * noise(rng, 70)).clip(0.05, 1)
    colour = ramp(layered(rng, (80, 0.35), (22, 0.3), (8, 0.15), stretch=2.0), 0x2672A4, 0x2F88B4, 0x41A0C0)
    return colour + (rgb(0xBDEBEE) - colour) * 0.42 * glints[..., None]


if __name__ == "__main__":
    for seed, draw in enumerate((grass, meadow, forest, dirt, sand, snow, stone, cobbles, water)):
        picture = draw(np.random.default_rng(seed)).clip(0, 255).round().astype(np.uint8)
        # Colour at full resolution: halved, it would be smoothed differently at the edges and show the seam.
        Image.fromarray(picture).save(
            Path(__file__).with_name(f"{draw.__name__}.jpg"), quality=84, subsampling=0, optimize=True
        )
