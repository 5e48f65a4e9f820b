"""The gRPC face of mail."""

from typing import TYPE_CHECKING

from game_svc.hall import Hall
from game_svc.model.errors import bad_request, not_found
from game_svc.model.mail import Purpose
from game_svc.model.player import Session
from game_svc.rpc.callers import Context, caller_of
from game_svc.rpc.guard import session_of
from letterhall.sentences import say
from letterhall.v1 import mail_pb2 as pb
from letterhall.v1.mail_pb2_grpc import MailServiceServicer

if TYPE_CHECKING:
    from game_svc.notices.mail.office import PostOffice


class MailServicer(MailServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    @property
    def _mail(self) -> "PostOffice":
        if self._hall.mail is None:
            raise not_found(say("This hall sends no email."))
        return self._hall.mail

    def _caller(self, context: Context) -> tuple[Session, str]:
        return session_of(context), caller_of(context).network

    async def GetMail(self, request: pb.GetMailRequest, context: Context) -> pb.GetMailResponse:
        session = await self._hall.sessions.optional(caller_of(context))
        mail = self._hall.mail
        if mail and session and (mailbox := await mail.addresses.find(session)):
            return pb.GetMailResponse(
                available=True, address=mailbox.address, confirmed=mailbox.confirmed
            )
        return pb.GetMailResponse(available=mail is not None)

    async def SetMailAddress(
        self, request: pb.SetMailAddressRequest, context: Context
    ) -> pb.SetMailAddressResponse:
        session, network = self._caller(context)
        language = self._hall.judge.language(request.language).tag
        await self._mail.addresses.set(
            session, request.address, request.password, language, network
        )
        return pb.SetMailAddressResponse()

    async def RemoveMailAddress(
        self, request: pb.RemoveMailAddressRequest, context: Context
    ) -> pb.RemoveMailAddressResponse:
        session, network = self._caller(context)
        await self._mail.addresses.remove(session, request.password, network)
        return pb.RemoveMailAddressResponse()

    async def ResendConfirmation(
        self, request: pb.ResendConfirmationRequest, context: Context
    ) -> pb.ResendConfirmationResponse:
        await self._mail.addresses.resend(*self._caller(context))
        return pb.ResendConfirmationResponse()

    async def RequestPasswordReset(
        self, request: pb.RequestPasswordResetRequest, context: Context
    ) -> pb.RequestPasswordResetResponse:
        await self._mail.resets.request(request.account, caller_of(context).network)
        return pb.RequestPasswordResetResponse()

    async def CheckMailLink(
        self, request: pb.CheckMailLinkRequest, context: Context
    ) -> pb.CheckMailLinkResponse:
        if request.purpose not in tuple(Purpose):
            raise bad_request(say("`purpose` must be confirm, reset or unsubscribe."))
        mailbox = await self._mail.links.follow(request.token, Purpose(request.purpose))
        return pb.CheckMailLinkResponse(name=mailbox.player.name)

    async def ConfirmMailAddress(
        self, request: pb.ConfirmMailAddressRequest, context: Context
    ) -> pb.ConfirmMailAddressResponse:
        await self._mail.addresses.confirm(request.token)
        return pb.ConfirmMailAddressResponse()

    async def ResetPassword(
        self, request: pb.ResetPasswordRequest, context: Context
    ) -> pb.ResetPasswordResponse:
        network = caller_of(context).network
        token, player = await self._mail.resets.reset(request.token, request.new_password, network)
        return pb.ResetPasswordResponse(token=token, player=player.to_message())

    async def Unsubscribe(
        self, request: pb.UnsubscribeRequest, context: Context
    ) -> pb.UnsubscribeResponse:
        await self._mail.channel.unsubscribe(request.token)
        return pb.UnsubscribeResponse()
