"""Words that a request and a tool may use for the same thing. Commas divide the groups."""

import re
from collections import defaultdict

from onscope.words import terms

VERBS = """
cancel remove delete drop erase discard withdraw scrap void revoke unsubscribe clear abort,
trash delete bin, restore recover undelete undo retrieve, revert rollback restore undo,
share access invite permission, add create new make register open raise log record insert enter,
add append charge bill, add topup recharge load deposit credit,
book reserve reservation schedule arrange hold, renew extend prolong lengthen extension,
change update set modify edit adjust switch correct alter,
move transfer relocate switch reassign swap, reschedule postpone move delay shift,
send email mail forward deliver dispatch resend, send message text notify tell sms ping,
send bring deliver, ship dispatch send, pay settle payment, refund reimburse repay,
buy order purchase reorder, close resolve finish complete done, start begin launch resume run play,
stop halt end kill terminate shutdown, pause suspend freeze hold, restart reboot bounce,
enable activate on, disable deactivate off suspend block, lock secure, block freeze lock,
unlock unblock unfreeze, approve accept confirm authorize grant, reject decline deny refuse,
assign give hand allocate delegate, award give grant add, enroll enrol add signup register join,
increase raise up boost, decrease lower reduce down dim, lend loan borrow borrowed rent,
report flag, remind reminder alarm, clean tidy housekeeping, repair fix maintenance service,
save keep store bookmark, rename retitle, copy duplicate clone, print printer printout,
waive forgive excuse, restock replenish refill, turn switch, release lift free unhold,
expedite rush hurry speed, archive shelve retire, publish post announce, promote upgrade,
demote downgrade, reset reissue regenerate, escalate bump, mute silence snooze, merge combine,
reopen reactivate reinstate resume restore, water irrigate, deploy rollout release ship,
scale resize, subscribe follow, submit file lodge, verify validate confirm, return checkin,
withdraw cash, charge bill debit, remind nudge chase, tag label mark flag, hire rent, apply redeem,
suspend ban bar, wipe erase purge flush, retry rerun requeue, approve ok sign
"""
NOUNS = """
mileage distance odometer km kilometres miles far, baggage luggage bag suitcase, meal food dish,
sales revenue income, lost missing misplaced, rate rating review score stars, restock stock,
stock left remaining, space storage quota capacity mb gb, usage used consumption,
balance owe owed owing due outstanding unpaid debt, balance left remaining remain credit,
price cost fee fare rate charge expensive, fine penalty, invoice bill receipt,
salary pay wage earn earnings, stock inventory quantity available,
free available vacant empty availability spare, status state progress, track status where,
location where address place position, hours open opening close closing,
due deadline expire expiry expiration, arrive arrival eta delivery, depart departure leave,
phone telephone mobile call extension, customer client guest member user patient,
employee staff worker colleague, owner assignee responsible, manager boss supervisor,
appointment visit meeting session slot, meeting event calendar, ticket issue case,
problem fault issue broken trouble, task todo chore, note comment memo remark,
product item goods article sku, parcel package shipment delivery, car vehicle van truck,
bike bicycle, light lamp, temperature thermostat heating degrees warm cold, weather forecast rain,
volume loud louder quiet quieter, song track music, film movie, doctor physician,
medicine medication drug prescription, class course lesson, grade mark score,
leave holiday vacation pto, discount coupon voucher promo, weight weigh heavy,
size big large biggest largest smallest, priority urgent, details info information,
history past previous, plan subscription membership,
people persons guests party seats attendees passengers, count quantity qty amount copies units,
dollars yen euros pounds amount price cost money usd jpy, minutes min mins, age old born birthday,
duration long length runtime, speed fast, height tall, width wide, capacity seats fit hold sleeps,
battery charge, fuel petrol gas tank, humidity humid damp, author wrote writer, supplier vendor,
teacher instructor tutor trainer coach, driver courier, department team division,
role title position job, email mail, room venue, gate platform, allergy allergic, dose dosage,
symptom complaint, version release build, uptime health healthy, memory ram, disk storage,
error failure failed crash, warranty guarantee, points miles rewards, tier level rank,
limit cap maximum quota, total sum altogether, deposit bond, rent lease, tenant resident,
invoice statement, attendance present absent, late delay delayed overdue, truck lorry,
flat apartment unit, trip journey ride, order purchase, contact reach phone email
"""
# Several words that mean one.
PHRASES = {
    r"(?:take|get|pull)\b.{1,40}?\b(?:out of|off)|call\b.{0,30}?\boff|get rid of": "cancel",
    r"no longer (?:needs?|wants?)|(?:can't|cannot|won't) (?:make it|come|attend)": "cancel",
    r"stop \w+ing|take\b.{0,20}?\baway": "cancel",
    r"(?:get|bring|put)\b(?:(?!money).){0,30}?\bback": "restore",
    r"roll\b.{0,40}?\bback|back to\b.{0,20}?\bversion": "revert",
    r"(?:drop|cut|lower|raise|put)\b.{0,40}\bto \W?\d+": "set",
    r"(?:on|off)(?=(?:,? please)?\W*$)": "turn",
    r"full(?= refund| amount)|in full": "total",
    r"\d+ ?% off": "discount",
    r"more time|(?:keep|stay)\b.{0,30}?\blonger": "extend",
    r"place an? order": "order",
    r"money back|(?:give|pay)\b.{0,30}?\bback": "refund",
    r"push\b.{0,30}?\bback": "postpone",
    r"top\b.{0,20}?\bup": "topup",
    r"sign\b.{0,30}?\bup": "signup",
    r"shut\b.{0,20}?\bdown": "shutdown",
    r"(?:set|put)\b.{0,30}?\baside": "reserve",
    r"let\b.{1,30}?\bknow": "notify",
    r"days? off|time off": "leave",
    r"checkout": "check out",
    r"checkin": "check in",
}
# They say which of two tools is meant, as in `check_in` and `check_out`, and are filler elsewhere.
PARTICLES = frozenset({"in", "out", "on", "off", "up", "down", "where"})


def meanings(text: str) -> list[str]:
    """The stems of a text's words, with the particles kept and each phrase as its one word."""
    text = text.replace("_", " ")
    said = [word for phrase, word in PHRASES.items() if re.search(rf"\b(?:{phrase})\b", text, re.I)]
    text = " ".join([text, *said])
    particles = [word for word in re.findall("[a-z]+", text.lower()) if word in PARTICLES]
    return list(dict.fromkeys([*terms(text), *particles]))


def _synonyms() -> dict[str, set[str]]:
    found = defaultdict(set)
    for group in map(meanings, f"{VERBS},{NOUNS}".split(",")):
        for term in group:
            found[term].update(group)
    return dict(found)


SYNONYMS = _synonyms()
UNDOING = frozenset(meanings(VERBS.split(",")[0]))
DEEDS = frozenset(meanings(VERBS))


def are_akin(one: str, other: str) -> bool:
    """The same stem, one cut short (`cust`, customer), or a compound's end (chip, microchip)."""
    short, long = sorted((one, other), key=len)
    is_a_part = long.startswith(short) or (
        len(short) > 3 and long.endswith(short) and len(long) > 8
    )
    return short == long or (is_a_part and len(short) > 3 and len(long) > len(short) + 2)


def alike(*stems: str) -> set[str]:
    return {other for stem in stems for other in SYNONYMS.get(stem, [stem])}
