"""Decoders of detector error models, shaped like PyMatching's and as sinter asks."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _library
from ._arrays import ArrayLike, Bytes
from ._library import Handle
from ._problem import Problem, Text
from ._result import STATUSES
from ._running import Engine

Weights = NDArray[np.float64]


class Decoder:
    """Finds the most likely errors of each shot, and predicts its observables.

    `dem` is a model's text, anything whose `str` is that, or a path object. The options are those
    of `flipopt solve`. `unproved` counts the shots that `time_limit` has stopped so far.
    """

    def __init__(self, dem: object, *, decimals: int | None = None, **options: object) -> None:
        reading = {"kind": "dem", "decimals": decimals}
        if isinstance(dem, os.PathLike):
            text = Text(os.fspath(dem), Path(dem).read_bytes(), reading)
        else:  # Stim prints a model without errors as nothing, and flipopt reads no empty file
            text = Text("<model>", f"{dem}\nshift_detectors 0".encode(), reading)
        self.problem = Problem.made_by(text.only_case)
        self.num_detectors = self.problem.shape[0]
        self.num_observables: int = _library.observable_count(self.problem.handle)
        self.unproved = 0
        self._engine = Engine({"judge_only": True, **options})

    def _decode(self, shots: Bytes) -> tuple[Bytes, Weights]:
        model, count = self.problem.handle, len(shots)
        predictions = np.zeros((count, -(-self.num_observables // 8)), np.uint8)
        statuses, costs = np.zeros(count, np.uint8), np.zeros(count, np.int64)

        def decode(solver: Handle) -> None:
            _library.decode(solver, model, shots, count, predictions, statuses, costs)

        self._engine.run(decode)
        counts = dict(zip(STATUSES, np.bincount(statuses, minlength=len(STATUSES))))
        if counts["unsolvable"]:
            first = np.argmax(statuses == STATUSES.index("unsolvable"))
            raise ValueError(f"no errors of the model fire the detectors of shot {first}")
        self.unproved += count - int(counts["optimal"])
        weights = costs / 10 ** _library.decimals(model)
        return predictions, np.where(statuses == STATUSES.index("unknown"), np.nan, weights)

    def _unpack(self, predictions: Bytes) -> Bytes:
        return np.unpackbits(predictions, axis=-1, count=self.num_observables, bitorder="little")

    @overload
    def decode(self, shot: ArrayLike, *, return_weight: Literal[False] = ...) -> Bytes:
        ...

    @overload
    def decode(self, shot: ArrayLike, *, return_weight: Literal[True]) -> tuple[Bytes, float]:
        ...

    def decode(
        self, shot: ArrayLike, *, return_weight: bool = False
    ) -> Bytes | tuple[Bytes, float]:
        """From a 0 or 1 for each detector to one for each observable."""
        bits = _arrays.sized(shot, "the shot", 1, self.num_detectors, "detector")
        predictions, weights = self._decode(_arrays.packed(bits, "the shot")[np.newaxis])
        flips = self._unpack(predictions)[0]
        return (flips, float(weights[0])) if return_weight else flips

    @overload
    def decode_batch(
        self,
        shots: ArrayLike,
        *,
        return_weights: Literal[False] = ...,
        bit_packed_shots: bool = ...,
        bit_packed_predictions: bool = ...,
    ) -> Bytes:
        ...

    @overload
    def decode_batch(
        self,
        shots: ArrayLike,
        *,
        return_weights: Literal[True],
        bit_packed_shots: bool = ...,
        bit_packed_predictions: bool = ...,
    ) -> tuple[Bytes, Weights]:
        ...

    def decode_batch(
        self,
        shots: ArrayLike,
        *,
        return_weights: bool = False,
        bit_packed_shots: bool = False,
        bit_packed_predictions: bool = False,
    ) -> Bytes | tuple[Bytes, Weights]:
        """A row for each shot, on all threads. Packed rows are in Stim's format b8."""
        if bit_packed_shots:
            rows = _arrays.sized(shots, "shots", 2, -(-self.num_detectors // 8), "8 detectors")
            data = _arrays.digits(rows, "shots", 256)
        else:
            rows = _arrays.sized(shots, "shots", 2, self.num_detectors, "detector")
            data = _arrays.packed(rows, "shots")
        predictions, weights = self._decode(data)
        flips = predictions if bit_packed_predictions else self._unpack(predictions)
        return (flips, weights) if return_weights else flips

    def decode_shots_bit_packed(self, *, bit_packed_detection_event_data: ArrayLike) -> Bytes:
        """What sinter asks of a compiled decoder."""
        return self.decode_batch(
            bit_packed_detection_event_data, bit_packed_shots=True, bit_packed_predictions=True
        )


class SinterDecoder:
    """For sinter's `custom_decoders`. The options are a Decoder's. sinter starts a process for each
    core, so there is one thread unless `threads` is given."""

    def __init__(self, *, decimals: int | None = None, **options: object) -> None:
        self._decimals = decimals
        self._options: dict[str, object] = {"threads": 1, **options}
        Engine(self._options)  # so that a wrong option is refused here, and not in a worker

    def compile_decoder_for_dem(self, *, dem: object) -> Decoder:
        return Decoder(dem, decimals=self._decimals, **self._options)

    def decode_via_files(
        self,
        *,
        num_shots: int,
        num_dets: int,
        num_obs: int,
        dem_path: Path,
        dets_b8_in_path: Path,
        obs_predictions_b8_out_path: Path,
        tmp_dir: Path,
    ) -> None:
        """What sinter's `predict` functions call. The files may be pipes."""
        shots = np.frombuffer(dets_b8_in_path.read_bytes(), np.uint8)
        predictions = self.compile_decoder_for_dem(dem=dem_path).decode_shots_bit_packed(
            bit_packed_detection_event_data=shots.reshape(num_shots, -(-num_dets // 8))
        )
        obs_predictions_b8_out_path.write_bytes(predictions.tobytes())
