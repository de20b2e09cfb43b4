"""`onscope show --html`."""

import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from onscope.checkpoints import open_saver
from onscope.cli import main
from onscope.graph import build_graph
from onscope.stored import config_of

MARKUP = '</pre></table><script>document.title="ran"</script><img src=x>&amp; 日本語'


def page_of(project):
    file = project.root.parent / "run.html"
    assert main(["show", "-C", str(project.root), "--html", str(file)]) == 0
    return file


def edges_taken(page):
    found = re.findall(r'<path class="taken".*?<title>(\w+) → (\w+): (\d+)', page)
    return {(source, target): int(count) for source, target, count in found}


@pytest.fixture
def asked(project):
    project.write({"app.ini": f"port = 80\n{MARKUP}\n"})
    return project.run("Which port does app.ini listen on?", f"The port is 80. {MARKUP}")


def check_prompts(page, project):
    sent = [message["content"] for asked in project.model.asked for message in asked.prompt]
    shown = re.findall(r'<pre class="prompt">\n?(.*?)</pre>', page, re.DOTALL)
    assert MARKUP in "".join(sent)
    assert list(map(unescape, shown)) == sent
    assert not re.search("<(script|img)", page)


def test_it_holds_each_prompt_exactly_and_escaped(project, asked):
    page = page_of(project).read_text(encoding="utf-8")
    check_prompts(page, project)
    assert not re.search(r"https?:|\b(href|src)=\"", page)


@pytest.mark.live
def test_chromium_shows_markup_in_a_file_as_text(project, asked, tmp_path):
    browser = shutil.which("chromium") or pytest.fail("Install Chromium: apt-get install chromium")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += [f"--user-data-dir={tmp_path / 'browser'}", *["--no-sandbox"] * (os.geteuid() == 0)]
    command = [browser, *flags, "--dump-dom", page_of(project).as_uri()]
    page = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    assert "<title>onscope: Which port does app.ini listen on?</title>" in page
    check_prompts(page, project)


def test_it_draws_the_path_the_window_and_the_scope(project):
    project.write({f"notes/{n}.txt": f"note {n} " * 60 for n in range(6)})
    result = project.run("Read every file in notes/, but leave notes/0.txt alone", window=1024)
    page, visited = page_of(project).read_text(encoding="utf-8"), project.visited
    taken = edges_taken(page)
    assert taken["verifier", "compactor"] == visited.count("compactor") > 0
    assert sum(taken.values()) == len(visited) + 1
    for node in ("verifier", "compactor", "reset"):
        assert page.count(f'<rect class="{node}"') == visited.count(node)
    assert page.count('<details class="entry">') == len(result.ledger)
    assert "notes/0.txt" in page.partition('id="scope"')[2].partition("</table>")[0]


def test_a_waiting_thread_with_an_earlier_goal_is_drawn_up_to_its_question(project):
    project.write({"a.txt": "a"})
    thread = project.run("List the files").thread
    project.agent(confirm=True).run("Delete a.txt", thread=thread)
    page = page_of(project).read_text(encoding="utf-8")
    taken = edges_taken(page)
    assert (taken["__start__", "scoper"], taken["responder", "__end__"]) == (2, 1)
    assert taken["executor", "applier"] == 1 and "trashed a.txt" in page


def test_a_fork_shows_its_own_branch_and_a_pruned_thread_its_prompts(project, asked):
    db = project.root / ".onscope" / "checkpoints.sqlite"
    with open_saver(db) as saver:
        saver.copy_thread(asked.thread, "copy")
        graph = build_graph().compile(saver)
        early = next(s for s in graph.get_state_history(config_of("copy")) if "planner" in s.next)
        graph.update_state(early.config, {"pressure": 0.5}, as_node="scoper")
        assert ("executor", "verifier") not in edges_taken(page_of(project).read_text("utf-8"))
        saver.delete_thread("copy")
        saver.prune([asked.thread])
    check_prompts(page_of(project).read_text(encoding="utf-8"), project)


def test_a_file_that_cannot_be_written_is_named(project, asked, capsys):
    assert main(["show", "-C", str(project.root), "--html", str(project.root / "no/a.html")]) == 2
    assert "Give --html a file in a folder that exists" in capsys.readouterr().err
