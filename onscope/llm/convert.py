"""Turns a Llama-family safetensors folder into a Q4_0 GGUF file, without torch."""

import json
import logging
import math
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quant
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from onscope.errors import OnscopeError

Config = dict[str, Any]
Weights = NDArray[np.float32]

ARCHITECTURE = "LlamaForCausalLM"
SOURCE_TYPES = {"BF16": Quant.BF16, "F16": Quant.F16, "F32": Quant.F32}
BLOCK = 32  # weights are quantized in blocks of this many

logging.getLogger("gguf").setLevel(logging.ERROR)  # it warns of things that need no action


def check_supported(config: Config) -> None:
    """Needs only config.json, so a model can be refused before its weights are downloaded."""
    if config.get("architectures") != [ARCHITECTURE]:
        raise unsupported(f"the architecture {config.get('architectures')}")
    if config.get("quantization_config"):
        raise unsupported("weights that are already quantized")
    if (scaling := _rope(config)["rope_type"]) not in ("default", "llama3"):
        raise unsupported(f"{scaling} RoPE scaling")


def unsupported(what: str) -> OnscopeError:
    return OnscopeError(f"Cannot convert a model with {what}. Give --model a GGUF build of it.")


def convert(folder: Path, target: Path) -> None:
    writer = gguf.GGUFWriter(target, "llama")
    try:
        config = json.loads((folder / "config.json").read_bytes())
        check_supported(config)
        _describe_network(writer, config)
        _describe_tokenizer(writer, folder, config["vocab_size"])
        _write_tensors(writer, folder, config)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise OnscopeError(
            f"Cannot convert {folder} ({error!r}). "
            "Check that its files are whole and that the disk has room."
        ) from error
    finally:
        writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: Config) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(_key_heads(config))
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(_rope(config)["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer_name(tokenizer))
    tokens = [(f"[PAD{index}]", gguf.TokenType.UNUSED) for index in range(size)]
    for text, index in tokenizer["model"]["vocab"].items():
        tokens[index] = (text, gguf.TokenType.NORMAL)
    for added in tokenizer.get("added_tokens", []):
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types([kind for _, kind in tokens])
    gguf.SpecialVocab(folder, load_merges=True, n_vocab=size).add_to_gguf(writer, quiet=True)


def pre_tokenizer_name(tokenizer: Config) -> str:
    """llama.cpp splits text by named rules. A wrong name would load, and quietly read worse."""
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = splitter.get("pretokenizers", [splitter])
    kinds = [step.get("type") for step in steps]
    if kinds == ["Digits", "ByteLevel"]:
        return "smollm"
    if kinds == ["Split", "ByteLevel"] and r"|\p{N}{1,3}|" in steps[0]["pattern"].get("Regex", ""):
        return "llama-bpe"
    raise unsupported("a tokenizer other than SmolLM's or Llama 3's")


def _write_tensors(writer: gguf.GGUFWriter, folder: Path, config: Config) -> None:
    """The index goes first and then one tensor at a time, so the model is never all in memory."""
    tensors = _find_tensors(folder, config["num_hidden_layers"])
    for name, tensor in tensors.items():
        kind = _stored_as(name, tensor.shape)
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind))
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, kind)
    if (factors := _rope_factors(config)) is not None:
        writer.add_tensor_info("rope_freqs.weight", factors.shape, factors.dtype, factors.nbytes)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for name, tensor in tensors.items():
        weights = _in_llama_cpp_order(name, _load(tensor), config)
        writer.write_tensor_data(gguf.quantize(weights, _stored_as(name, tensor.shape)))
    if factors is not None:
        writer.write_tensor_data(factors)


def _find_tensors(folder: Path, layers: int) -> dict[str, LocalTensor]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    found = {}
    for file in sorted(folder.glob("model*.safetensors")):
        for source, tensor in SafetensorsLocal(file).tensors.items():
            if source.endswith("inv_freq"):  # llama.cpp computes these itself
                continue
            name = names.get_name(source, try_suffixes=(".weight", ".bias"))
            if name is None or tensor.dtype not in SOURCE_TYPES:
                raise unsupported(f"the {tensor.dtype} tensor {source}")
            found[name] = tensor
    if not found:
        raise FileNotFoundError("model.safetensors")
    return found


def _load(tensor: LocalTensor) -> Weights:
    rows = tensor.mmap_bytes().reshape(*tensor.shape[:-1], -1)
    return np.asarray(gguf.dequantize(rows, SOURCE_TYPES[tensor.dtype]), dtype=np.float32)


def _stored_as(name: str, shape: tuple[int, ...]) -> Quant:
    if len(shape) == 1 or shape[-1] % BLOCK:
        return Quant.F32
    # Every token passes through these two, so they keep more precision.
    return Quant.Q8_0 if name in ("token_embd.weight", "output.weight") else Quant.Q4_0


def _in_llama_cpp_order(name: str, weights: Weights, config: Config) -> Weights:
    """RoPE rotates pairs of rows: transformers pairs a head's two halves, llama.cpp neighbours."""
    if ".attn_q." not in name and ".attn_k." not in name:
        return weights
    halves = weights.reshape(-1, 2, _head_size(config) // 2, *weights.shape[1:])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def _rope_factors(config: Config) -> Weights | None:
    """Llama 3.1 and later slow the low RoPE frequencies down to reach a longer window."""
    rope, size = _rope(config), _head_size(config)
    if rope["rope_type"] != "llama3":
        return None
    wavelengths = 2 * np.pi * rope["rope_theta"] ** (np.arange(0, size, 2) / size)
    turns = rope["original_max_position_embeddings"] / wavelengths
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    kept = np.clip((turns - low) / (high - low), 0, 1)
    return np.asarray(1 / ((1 - kept) / rope["factor"] + kept), dtype=np.float32)


def _rope(config: Config) -> Config:
    """transformers has spelled these settings in three ways."""
    given = config.get("rope_parameters") or config.get("rope_scaling") or {}
    theta = config.get("rope_theta", 10_000)
    return {"rope_theta": theta, "rope_type": given.get("type", "default"), **given}


def _key_heads(config: Config) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _head_size(config: Config) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])
