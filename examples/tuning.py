"""Tuning a cache, in a talk that narrows its scope without saying so.

    python examples/tuning.py

The talk begins with three things and goes on with two. From then on the cost is kept out of every
prompt, so the model cannot argue from it. The last turn brings it back.
"""

from tempfile import TemporaryDirectory

from onscope import Agent, Result

EARLIER = [
    ("user", "We are tuning a service: cache size → latency → cost."),
    ("assistant", "Understood. Show me the runs."),
    ("user", "Let's look at cache size and latency."),
    ("assistant", "Go ahead."),
]
RUNS = """cache size | latency | cost
128 | 90 | 311
256 | 55 | 547
512 | 52 | 983"""
TURNS = [
    f"```\n{RUNS}\n```\nWhich cache size gives the lowest latency?",
    "Now bring the cost back in. What does a cache size of 512 cost?",
]


def main() -> list[Result]:
    history = [{"role": role, "content": content} for role, content in EARLIER]
    results: list[Result] = []
    with TemporaryDirectory() as folder, Agent(tools=[], workspace=folder) as agent:
        for turn in TURNS:
            result = agent.run(turn, thread="tuning", history=[] if results else history)
            results.append(result)
            print(f"> {turn}\n{result.answer}")
            print(f"  in scope: {result.scope.in_scope}, out: {result.scope.out_of_scope}\n")
    return results


if __name__ == "__main__":
    main()
