"""What reaches a browser, read from the dashboard's websocket."""

import json
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


def socket_to(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", proxy=None, max_size=None, **options)


def frames_of(server, page, cookie=None, **address):
    """Every frame that a new tab gets when it opens a page."""
    opening = BackMsg()
    opening.rerun_script.page_name, opening.rerun_script.query_string = page, urlencode(address)
    with socket_to(server, additional_headers={"Cookie": cookie} if cookie else {}) as socket:
        socket.send(opening.SerializeToString())
        frames = [socket.recv(120)]
        while not ForwardMsg.FromString(frames[-1]).HasField("script_finished"):
            frames.append(socket.recv(120))
    return frames


def elements(frames):
    messages = map(ForwardMsg.FromString, frames)
    return [message.delta for message in messages if message.HasField("delta")]


def boards(frames):
    """The HTML of each table of a game in play that was sent."""
    sent = [delta.new_element.bidi_component.json for delta in elements(frames)]
    return [json.loads(data)["html"] for data in sent if data]


def listen(page):
    """A list that gains each frame that reaches this page over a connection that it opens from now on."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return frames
