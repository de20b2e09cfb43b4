class ConsoleNotifier:
    def send(self, text):
        return f"[staff] {text}"
