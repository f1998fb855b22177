"""Mail and chats as programs export them. All names and texts in these tests are model-written."""

import html
import json
from email.message import EmailMessage

ANN, BO = "Ann Ash <ann@example.org>", "Bo Berg <bo@example.org>"


def mail(sender, text, subject="Plans", day=1, **headers):
    message = EmailMessage()
    fields = {"From": sender, "Subject": subject, "Date": f"{day} May 2023 10:00:00 +0000"}
    for name, value in (fields | headers).items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message.as_string()


def mbox(mails):
    escaped = (each.replace("\nFrom ", "\n>From ") for each in mails)
    return "".join(f"From - Mon May  1 10:00:00 2023\n{each}\n" for each in escaped)


def mailbox(said):
    return mbox(
        mail(f"{who} <{who.lower()}@example.org>", text, f"Matter {day}", day)
        for who, day, text in said
    )


def whatsapp(said):
    return "".join(f"{day:02}/05/2023, 10:00 - {who}: {text}\n" for who, day, text in said)


def telegram_json(said):
    messages = [
        {"type": "message", "date": f"2023-05-{day:02}T10:00:00", "from": who, "text": text}
        for who, day, text in said
    ]
    return json.dumps({"name": "Club", "type": "private_group", "messages": messages}, indent=1)


def telegram_html(said):
    return telegram_page(
        f'<div class="message default clearfix"><div class="body"><div class="date details" '
        f'title="{day:02}.05.2023 10:00:00">10:00</div><div class="from_name">{who}</div>'
        f'<div class="text">{html.escape(text).replace(chr(10), "<br>")}</div></div></div>'
        for who, day, text in said
    )


def telegram_page(messages):
    return f'<!DOCTYPE html><html><body><div class="history">\n{"".join(messages)}</div></html>'


# Each takes (sender, day, text) for every message.
EXPORTS = {
    "box.mbox": mailbox,
    "chat.txt": whatsapp,
    "result.json": telegram_json,
    "messages.html": telegram_html,
}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
