"""The gRPC face of notices. It is a part of `PlayerService`."""

import asyncio

from game_svc.hall import Hall
from game_svc.model.notices import MAIL, PUSH, NoticeChoices, NoticeKind
from game_svc.notices.preferences import parse_kinds, parse_quiet_hours
from game_svc.rpc.callers import Context, given
from game_svc.rpc.guard import session_of, viewer_of
from game_svc.storage.push import list_devices
from letterhall.v1 import notices_pb2 as pb


class NoticeCalls:
    _hall: Hall

    async def GetNotices(
        self, request: pb.GetNoticesRequest, context: Context
    ) -> pb.GetNoticesResponse:
        hall = self._hall
        player_id = session_of(context).player.id
        choices = await hall.notice_preferences.get(player_id)
        mail = next((each for each in hall.notices.channels if each.name == MAIL), None)
        push_kinds, mail_kinds = (
            [kind for kind in NoticeKind if kind in choices.kinds[name]] for name in (PUSH, MAIL)
        )
        reply = pb.GetNoticesResponse(
            push=push_kinds,
            mail=mail_kinds,
            push_key=(await hall.push.key.pair())[1],
            devices=len(await hall.database.read(list_devices, player_id)),
            hall_has_mail=mail is not None,
            mail_ready=mail is not None and await hall.database.read(mail.reaches, player_id),
        )
        if quiet := choices.quiet_hours:
            reply.quiet_hours.start = f"{quiet.start:%H:%M}"
            reply.quiet_hours.end = f"{quiet.end:%H:%M}"
            reply.quiet_hours.time_zone = quiet.time_zone
        return reply

    async def SetNotices(
        self, request: pb.SetNoticesRequest, context: Context
    ) -> pb.SetNoticesResponse:
        session = session_of(context)
        kinds = parse_kinds({PUSH: request.push, MAIL: request.mail})
        quiet = given(request, "quiet_hours")
        if quiet is not None:
            quiet = await asyncio.to_thread(
                parse_quiet_hours, quiet.start, quiet.end, quiet.time_zone
            )
        choices = NoticeChoices(kinds, quiet, self._hall.judge.language(request.language).tag)
        await self._hall.notice_preferences.set(session.player.id, choices)
        return pb.SetNoticesResponse()

    async def SetLanguage(
        self, request: pb.SetLanguageRequest, context: Context
    ) -> pb.SetLanguageResponse:
        # A stranger gets no notices. Their choice is kept by the browser alone.
        if session := viewer_of(context):
            language = self._hall.judge.language(request.language).tag
            await self._hall.notice_preferences.set_language(session.player.id, language)
        return pb.SetLanguageResponse()

    async def SubscribePush(
        self, request: pb.SubscribePushRequest, context: Context
    ) -> pb.SubscribePushResponse:
        hall, keys = self._hall, request.keys
        session = session_of(context)
        language = hall.judge.language(request.language).tag
        await hall.push_subscriptions.add(
            session, request.endpoint, keys.p256dh, keys.auth, language
        )
        return pb.SubscribePushResponse(push_key=(await hall.push.key.pair())[1])

    async def UnsubscribePush(
        self, request: pb.UnsubscribePushRequest, context: Context
    ) -> pb.UnsubscribePushResponse:
        session = session_of(context)
        await self._hall.push_subscriptions.remove(session, given(request, "endpoint"))
        return pb.UnsubscribePushResponse()
