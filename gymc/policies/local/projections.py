"""Linear layers with their LoRA adapters, in fewer operations than PEFT takes. Several may share one input."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from peft.tuners import lora
from torch import Tensor
from torch.nn.functional import linear, pad

Project = Callable[[Tensor], Sequence[Tensor]]
"""Maps an input to each layer's output."""
FEW_ROWS = {torch.bfloat16: 48, torch.float32: 64}
LANES = 8
"""Numbers in a CPU's vector. A product takes up to twice as long if its rows do not fill their last one."""


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    if x.is_cpu and len(x) <= FEW_ROWS.get(x.dtype, 0) and bias is None and not x.requires_grad:
        # The CPU libraries lay out the right operand anew in each call, which for few rows is much of its time.
        padded = pad(x, (0, 0, 0, -len(x) % LANES)) if len(x) > LANES / 2 and len(x) % LANES else x
        return (weight @ padded.T).T[: len(x)].contiguous()
    return linear(x, weight, bias)


def _factors(module: Any) -> tuple[Tensor, Tensor, float] | None:
    """A, B and the scale, if the module is an ordinary LoRA layer in use."""
    ordinary = type(module) is lora.Linear and type(module.base_layer) is torch.nn.Linear
    if not ordinary or module.disable_adapters or module.merged or module.lora_variant:
        return None
    (name,) = module.active_adapters
    if module.lora_bias[name]:
        return None
    return module.lora_A[name].weight, module.lora_B[name].weight, module.scaling[name]


def projection(*modules: Any, merge: bool = False) -> Project:
    """With `merge`, one product with a merged copy of the weights: quicker for each call, but without gradients."""
    if all(type(module) is torch.nn.Linear for module in modules):
        return lambda x: [_linear(x, module.weight, module.bias) for module in modules]
    factors = [found for module in modules if (found := _factors(module))]
    if len(factors) < len(modules):
        return lambda x: [module(x) for module in modules]
    bases = [module.base_layer for module in modules]
    dtype = bases[0].weight.dtype
    if merge:
        pairs = zip(bases, factors, strict=True)
        weight = torch.cat([narrow(base.weight.float().addmm(b, a, alpha=s), dtype) for base, (a, b, s) in pairs])
        bias = None if bases[0].bias is None else torch.cat([base.bias for base in bases])
        sizes = [base.out_features for base in bases]
        return lambda x: _linear(x, weight, bias).split(sizes, dim=1)
    down = torch.cat([a for a, _, _ in factors]).to(dtype)
    ups = [(b * scale).to(dtype).T for _, b, scale in factors]
    ranks = [len(up) for up in ups]

    def project(x: Tensor) -> list[Tensor]:
        lows = linear(x, down).split(ranks, dim=1)
        parts = zip(bases, lows, ups, strict=True)
        return [_linear(x, base.weight, base.bias).addmm_(low, up) for base, low, up in parts]

    return project


def quick_forwards(root: torch.nn.Module, *, merge: bool = False) -> dict[torch.nn.Module, Callable[..., Any]]:
    """A `forward` for each linear layer under `root` that `projection` speeds up, to give to `replaced`."""

    def forward(project: Project) -> Callable[[Tensor], Tensor]:
        def of(x: Tensor) -> Tensor:
            (output,) = project(x.reshape(-1, x.shape[-1]))
            return output.view(*x.shape[:-1], output.shape[-1])

        return of

    found: dict[torch.nn.Module, Callable[..., Any]] = {}
    for child in root.children():
        if type(child) is torch.nn.Linear or _factors(child):
            found[child] = forward(projection(child, merge=merge))
        elif not isinstance(child, lora.Linear):
            found |= quick_forwards(child, merge=merge)
    return found


@contextmanager
def replaced(forwards: Mapping[torch.nn.Module, Callable[..., Any]]) -> Iterator[None]:
    """Within the block, each of these modules runs the given function as its `forward`."""
    before = {module: vars(module).get("forward") for module in forwards}
    for module, forward in forwards.items():
        vars(module)["forward"] = forward
    try:
        yield
    finally:
        for module, earlier in before.items():
            if earlier is None:
                del vars(module)["forward"]
            else:
                vars(module)["forward"] = earlier


def narrow(weight: Tensor, dtype: torch.dtype) -> Tensor:
    """Stochastic rounding from float32. Rounding to the nearest bfloat16 would lose any update below half a step."""
    if dtype != torch.bfloat16:
        return weight.to(dtype)
    dithered = weight.view(torch.int32) + _dither(weight.shape, weight.device)
    return dithered.bitwise_and_(-(1 << 16)).view(torch.float32).to(dtype)


@cache
def _dither(shape: torch.Size, device: torch.device) -> Tensor:
    return torch.randint(1 << 16, shape, dtype=torch.int32, generator=torch.Generator().manual_seed(0)).to(device)
