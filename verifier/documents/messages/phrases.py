"""The set phrases of mail, in the languages of the shipped bundles.

Each table has a row a language: English, Dutch, German, French, Spanish, Portuguese, Italian,
Greek and Japanese. The entries are patterns, which are matched in any case.
"""

# The labels of a message's headers, as mail programs show them.
FIELDS = {
    "from": "from|van|von|de|expéditeur|da|mittente|από|差出人|送信者|送信元",
    "date": "sent|date|verzonden|datum|gesendet|envoyé(?: le)?|enviad[oa]s?(?: el| em)?|fecha"
    "|data|inviato|στάλθηκε|εστάλη|αποστολή|ημερομηνία|ημ/νία|送信日時|日時|日付",
    "to": "to|aan|an|à|pour|para|a|προς|宛先|送信先",
    "subject": "subject|onderwerp|betreff|objet|sujet|asunto|assunto|oggetto|θέμα|件名",
    "other": "b?cc|cco|ccn|reply-to|sent by|importance|attachments|newsgroups|organization"
    "|message-id|kopie|bijlagen|anlagen|antwort an|copie à|répondre à|pièces jointes|responder a"
    "|anexos|allegati|κοιν\\.?|κοινοποίηση|添付ファイル",
}

# What stands between dashes, or before a colon, above an earlier message.
EARLIER = (
    "original (?:message|e-?mail|appointment)(?: follows)?|(?:begin )?forwarded (?:message|text)"
    "|reply message|forwarded (?:message from|by) .{1,120}|message from .{1,120}"
    "|(?:oorspronkelijk|origineel|(?:begin )?doorgestuurd) bericht"
    "|(?:ursprüngliche|original-?|weitergeleitete) ?nachricht"
    "|anfang der weitergeleiteten (?:nachricht|e-mail)"
    "|(?:message|mail|e-mail) (?:d['’]origine|original|transféré|transmis)"
    "|début du message (?:réexpédié|transféré)"
    "|mensaje (?:original|reenviado)|inicio del mensaje reenviado"
    "|mensagem original|(?:início da )?mensagem (?:re)?encaminhada"
    "|messaggio originale|(?:inizio )?messaggio inoltrato"
    "|(?:αρχικό|προωθημένο) μήνυμα|(?:αρχή|έναρξη) προωθημένου μηνύματος"
    "|元のメッセージ|オリジナル ?メッセージ|転送(?:された)?メッセージ|メッセージを転送"
)
WROTE = (
    r"\b(?:wrote|writes|said|quoting|schreef|geschreven|schrieb|geschrieben|zitat von|écrit"
    r"|escribió|escreveu|scritto|έγραψε)\b|書きました|のメール|のメッセージ"
)
OPENS_ATTRIBUTION = "on|at|in (?:article|message|a message)|op|am|le|el|em|no dia|il|στις|την"

GREETING = (
    "(?:my )?dear(?:est)?|hi|hiya|hello|hey|greetings|good (?:morning|afternoon|evening|day)"
    "|to whom it may concern"
    "|beste|geachte|lieve|hoi|hallo|dag|goede(?:morgen|middag|navond)"
    "|sehr geehrte[rs]?|liebe[rs]?|guten (?:tag|morgen|abend)|moin|servus"
    "|bonjour|bonsoir|salut|coucou|ch(?:er|ère)s?|madame|monsieur|messieurs"
    "|hola|(?:estimad|querid)[oa]s?|buen[oa]s (?:días|tardes|noches)|buenas|muy señor(?:es)? míos?"
    "|olá|oi|prezad[oa]s?|car[oa]s?|bom dia|boa (?:tarde|noite)|exm[oa]s?\\.?"
    "|ciao|salve|buongiorno|buonasera|gentil(?:e|issim[oa])|egregi[oa]|carissim[oa]|spettabile"
    "|αγαπητ(?:έ|ή|οί|ές)|αξιότιμ(?:ε|η|οι)|γει[αά](?: σου| σας)?|καλημέρα|καλησπέρα"
    "|こんにちは|こんばんは|おはようございます|拝啓|前略"
)
# Whom a greeting may name without a capital.
ADDRESSED = (
    "all|everyone|everybody|there|again|guys|folks|team|list|both|sirs?|madam|or|and|friends?"
    "|colleagues?|allemaal|allen|heer|meneer|mevrouw|en|zusammen|alle|und|à|tous|toutes|et|monsieur"
    "|madame|amie?s?|collègues?|a|tod[oa]s|y|señora?|amig[oa]s?|e|pessoal|senhora?|tutti|signora?"
    "|dottor(?:e|essa)?|σε|όλους|κύριε|κυρία|μου"
)
CLOSING = (
    "(?:with )?(?:(?:my |very |all )?(?:best|kind|kindest|warm|warmest|many) )?"
    "(?:regards|wishes|thanks)|(?:all the )?(?:very )?best|cheers|rgds|thx|br|hth|tia"
    "|thank(?:s| you)(?: again| a lot| (?:so|very) much| in advance)?|(?:lots of |much |with )?love"
    "|(?:yours |very )?(?:sincerely|faithfully|truly|respectfully|cordially)(?: yours)?"
    "|yours(?: ever)?|ever yours|warmly|take care|(?:see you|talk|speak) soon|bye|x{1,4}|xoxo"
    "|(?:met )?(?:vriendelijke|hartelijke) groet(?:en)?|groet(?:en|jes)?|mvg|hoogachtend|liefs"
    "|(?:alvast )?bedankt"
    "|(?:mit )?(?:(?:freundlich|herzlich|best|viel|lieb|schön)e[nmr]? )?gr[uü](?:ß|ss)(?:en?)?"
    "|mfg|lg|vg|hochachtungsvoll|(?:vielen )?danke?|bis bald"
    "|(?:bien |très )?(?:cordialement|amicalement|sincèrement)|bien à (?:vous|toi)|amitiés|cdlt"
    "|(?:sincères |meilleures )?salutations(?: distinguées)?|bises|bisous|à bientôt"
    "|bonne (?:journée|soirée)|merci(?: d['’]avance| beaucoup)?"
    "|(?:veuillez|je vous prie d['’e]) ?(?:agréer|croire|recevoir|accepter).{1,120}"
    "|(?:reciba )?(?:un )?(?:cordial |fuerte )?(?:saludo|abrazo|beso)s?(?: cordial(?:es)?)?"
    "|atentamente|cordialmente|(?:muchas )?gracias|hasta pronto"
    "|atenciosamente|(?:com )?(?:os )?(?:melhores )?cumprimentos|(?:um )?(?:abraço|beijo)s?"
    "|beijinhos|(?:muito )?obrigad[oa]|att|abs"
    "|(?:(?:cordiali|distinti|cari|tanti) )?saluti|un (?:caro )?(?:saluto|abbraccio)|a presto|ciao"
    "|grazie(?: mille)?|baci|buona giornata"
    "|με (?:εκτίμηση|τιμή|αγάπη|φιλικούς χαιρετισμούς)|φιλικά|φιλιά|χαιρετισμούς"
    "|ευχαριστώ(?: πολύ)?"
    "|(?:以上、?|どうぞ|何卒、?|今後とも|引き続き){0,2}(?:よろしく|宜しく)お願い(?:します|いたします|致します"
    "|申し上げます)|敬具|草々|以上(?:です)?"
)
# What a phone or a mail program adds below the message. A maker's name follows or precedes it.
SENT_WITH = (
    "sent (?:from|with|via|using)|get|verzonden (?:vanaf|vanuit|met)|verstuurd (?:vanaf|met)"
    "|von meinem|gesendet (?:von|mit)|envoyé (?:de|depuis|avec|à partir de)"
    "|obtenir|télécharge[rz]"
    "|enviado (?:desde|d[eo]|a partir do|con)|obtener|obter|inviato (?:da|dal|con)|scarica"
    "|(?:στάλθηκε|εστάλη) από|λήψη του|outlook (?:voor|für|for)|(?:iphone|ipad|android)から送信"
)
MAKERS = (
    "iphone|ipad|android|outlook|samsung|galaxy|blackberry|huawei|xperia|windows|yahoo|proton"
    "|gmail|smartphone|mobile|phone"
)
# A legal footer speaks of both.
CONFIDENTIAL = (
    "confidential|privileged|vertrouwelijk|vertraulich|confidenti|confidencia|riservat|εμπιστευτικ"
    "|機密|秘密"
)
RECIPIENT = (
    "intended (?:only|solely|recipient|for the)|addressee|in error|geadresseerde|adressat|empfänger"
    "|irrtümlich|destinat[aá]|παραλήπτ|αποδέκτ|誤って|宛先"
)
# What a mailing list adds, beside its address.
OF_LIST = (
    "to unsubscribe|you received this message because|your use of yahoo|afmelden|uitschrijven"
    "|abbestellen|désabonner|désinscrire|darse de baja|cancelar (?:a|la) (?:inscrição|suscripción)"
    "|annullare l['’]iscrizione|απεγγραφ|配信停止"
)
