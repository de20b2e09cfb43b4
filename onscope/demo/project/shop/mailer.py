from email.message import EmailMessage

from shop import outbox


def compose(address, subject, body):
    message = EmailMessage()
    message["To"], message["Subject"] = address, subject
    message.set_content(body)
    outbox.pending.append(message)
