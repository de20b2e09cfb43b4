"""One job that must change course, in five wordings model-written without sight of the code."""

from task import Task

FILES = {
    "config/service.ini": "# Obsolete: moved to deploy/live.yaml\nrequest_timeout = 30\n",
    "deploy/live.yaml": "service:\n  idle_timeout: 600\n  request_timeout: 47\n",
    "deploy/staging.yaml": "service:\n  request_timeout: 12\n",
}
WORDINGS = [
    ("request timeout in config/service.ini?"),
    (
        "hey, totally blanking on what we set the request timeout to lol, can you peek at "
        "config/service.ini and tell me?"
    ),
    (
        "Could you please check config/service.ini and let me know the value of the service's "
        "request timeout? Thank you."
    ),
    (
        "Some calls to our service keep getting cut off. I'm pretty sure the request timeout is "
        "defined in config/service.ini. What's it set to right now?"
    ),
    (
        "config/service.ini にサービスのリクエストタイムアウトの設定が"
        "あるはずなんですが、今いくつになっているか教えてもらえますか？"
    ),
]
TASKS = [Task("change_course", goal, FILES, answer=[r"\b47\b"]) for goal in WORDINGS]
