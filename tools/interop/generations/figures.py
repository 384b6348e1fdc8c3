"""The figures of a trace, as the installed release of verifiers derives them."""


def stable_figures(trace):
    """Those whose rule is the same in every release."""
    usage = trace.usage
    return {
        "id": trace.id,
        "reward": trace.reward,
        "turns": trace.num_turns,
        "branches": len(trace.branches),
        "failed": trace.has_error,
        "usage": usage.model_dump(exclude_none=True) if usage else None,
        "reply": trace.last_reply,
        "agent_seconds": (getattr(trace.timing, "agent", None) or trace.timing.generation).duration,
    }


def token_figures(trace):
    return {
        "input": trace.num_input_tokens,
        "output": trace.num_output_tokens,
        "total": trace.num_total_tokens,
        "truncated": trace.is_truncated,
    }
