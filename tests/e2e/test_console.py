"""The console in a real browser, on a cluster with tenants."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from kubedns.local import web
from kubedns.local.pki import Pki
from tests.support.accounts import reader_token
from tests.support.browser import PATIENCE_MS, chromium
from tests.support.cluster import Cluster
from tests.support.objects import entry, grant, granted, zone
from tests.support.stack import Stack
from tests.support.waiting import until

pytestmark = pytest.mark.timeout(600)

A = ["192.0.2.1"]
SCRIPT = "</code><script>document.title='hacked'</script><img src=x onerror=\"document.title='hacked'\">"
SHOP, BANK = "/console/zones/shop/HostedZone/main", "/console/zones/bank/HostedZone/vault"
TARGETS = [{"name": "paris", "addresses": A}, {"name": "rome", "addresses": ["192.0.2.2"], "priority": 1}]
OBJECTS = [
    zone(
        "main",
        "ex.test",
        "shop",
        nameServers=["ns1.ex.test."],
        protection={"delay": "1h"},
        grants=[grant("blog", "blog")],
    ),
    zone("eu", "eu", "shop", parentRef="main"),
    zone("vault", "bank.test", "bank", protection={"delay": "1h"}),
    entry("ns1", namespace="shop", A=["192.0.2.53"]),
    entry("www", namespace="shop", A=A),
    entry("alias", namespace="shop", CNAME="www.ex.test."),
    entry("note", namespace="shop", TXT=[SCRIPT]),
    entry("app", namespace="shop", targets=TARGETS),
    entry("many", [f"host{number:02}" for number in range(60)], namespace="shop", A=["198.51.100.7"]),
    granted("diary", "blog", "blog", "shop/main", A=["192.0.2.77"]),
    entry("gold", zone="vault", namespace="bank", A=A),
]
BROKEN = entry("broken", namespace="shop", records=[{"type": "MX", "values": ["<script>x</script>"]}])
# A browser does not ask again after a 503, so restapi has to outwait an API server that stalls.
PATIENT = """
from kubedns.main import main
from kubedns_common.kube.client import Kube

Kube.request.__kwdefaults__["timeout"] = 55
main()
"""


class Site(Stack):
    """The services with two restapis, of which one has TLS, and a token for each tenant."""

    def open(self, plane):
        self.admin = Cluster(plane)
        self.add_watcher()
        self.add_snapshot()
        self.server = self.add_server()
        pki = Pki(self.directory / "pki")
        flags = "--rest-auth=kubernetes", f"--kubeconfig={self.kubeconfig}"
        tls = f"--rest-tls-cert={pki.certificate_file}", f"--rest-tls-key={pki.key_file}"
        self.plain = self.add("restapi", *flags, rest=True, launcher=("-c", PATIENT))
        self.secure = self.add("restapi", *flags, *tls, rest=True, launcher=("-c", PATIENT))
        self.admin.apply(*OBJECTS, BROKEN)
        self.tokens = {
            name: reader_token(self.admin, f"of-{name}", name) for name in ("shop", "bank", "blog")
        }
        self.tokens["all"] = reader_token(self.admin, "of-all")
        for service in self.services:
            service.wait()
        for obj in OBJECTS:
            self.admin.reaches(obj, timeout=120)
        for name, text in {"shop": "broken", "bank": "bank.test", "all": "broken"}.items():
            until(lambda name=name, text=text: text in self.get("/", name).text, 120)
        for name in ("app", "alias", "note", "host59", "blog", "www", "ns1"):
            until(
                lambda name=name: f"<b>{name}</b>" in self.get(f"{SHOP}/records?q={name}", "shop").text, 120
            )

    def get(self, path, user):
        return self.request(path, "GET", None, {"Authorization": f"Bearer {self.tokens[user]}"})

    def request(self, *arguments):
        """Try again while a process stalls."""

        def answered():
            reply = web.request(self.plain.rest, *arguments)
            return reply.status not in (0, 503) and reply

        return until(answered, 120)


@pytest.fixture(scope="module")
def site(plane, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("console"), plane.kubeconfig)
    try:
        site.open(plane)
        with chromium(site.directory, [site.plain.rest, site.secure.rest]) as site.browser:
            yield site
    finally:
        site.close()
        Cluster(plane).clear()
    assert "Traceback" not in site.logs()


@pytest.fixture(scope="module")
def tab(site):
    """All tests share one tab, since each new one costs a process."""
    expect.set_options(timeout=PATIENCE_MS)
    context = site.browser.new_context(base_url=f"http://{site.plain.rest}", ignore_https_errors=True)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.complaints = []
    page.on("pageerror", lambda error: page.complaints.append(str(error)))

    def note_violation(line):
        if "Content Security Policy" in line.text:
            page.complaints.append(line.text)

    page.on("console", note_violation)
    return page


@pytest.fixture
def page(tab):
    tab.goto("about:blank")
    tab.context.clear_cookies()
    tab.set_viewport_size({"width": 1100, "height": 700})
    tab.emulate_media(color_scheme="light")
    tab.complaints.clear()
    yield tab
    assert tab.complaints == []


def enter_token(page, token):
    page.get_by_label("Kubernetes token").fill(token)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def sign_in(page, site, user, path="/"):
    assert page.goto(path).status == 401
    enter_token(page, site.tokens[user])
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_signing_in_and_out(site, page):
    page.goto(f"{SHOP}/records?q=www")
    enter_token(page, "not-a-token")
    expect(page.get_by_role("alert")).to_have_text("Kubernetes does not accept this token.")
    assert page.context.cookies() == []

    enter_token(page, site.tokens["shop"])
    expect(page.get_by_role("rowheader", name="www.ex.test")).to_be_visible()
    (cookie,) = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["secure"]) == (True, "Lax", False)
    assert page.evaluate("document.cookie") == ""
    assert site.tokens["shop"] not in page.content()
    assert page.goto("/api/v1/status/default?namespace=shop").status == 401  # The cookie is not for REST.

    page.goto(f"{SHOP}/history")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.context.cookies() == []

    sign_in(page, site, "shop", f"https://{site.secure.rest}/console/explain")
    (cookie,) = page.context.cookies()
    assert (cookie["name"], cookie["httpOnly"], cookie["secure"]) == ("__Host-kubedns-token", True, True)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.context.cookies() == []


def test_the_form_is_only_for_our_own_pages(site, page):
    page.goto("/")
    page.locator("[name=next]").evaluate("field => field.value = '//elsewhere.test/'")
    enter_token(page, site.tokens["shop"])
    expect(page).to_have_url(f"http://{site.plain.rest}/")
    form = f"token={site.tokens['shop']}"
    for headers in ({"Origin": "http://elsewhere.test"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert site.request("/console/sign-in", "POST", form, headers).status == 403
    ours = {"Origin": f"http://{site.plain.rest}"}
    assert site.request("/console/sign-in", "POST", form, ours).status == 303
    assert "no room" in site.request("/console/sign-in", "POST", "token=" + "x" * 5000).text


def test_a_tenant_learns_nothing_of_another(site, page):
    site.admin.serve(entry("silver", zone="vault", namespace="bank", A=A))

    def bank_has_news():
        site.server.ask("nothing.bank.test")
        text = site.get("/console/activity", "bank").text
        return "silver" in text and "NXDOMAIN" in text

    until(bank_has_news, 120)
    assert "silver" in site.get("/console/activity", "all").text

    sign_in(page, site, "shop")
    expect(page.locator(".tree .domain")).to_have_text(["ex.test", "eu.ex.test"])
    expect(page.locator(".findings")).to_contain_text("shop/broken")
    assert not re.search("bank|vault|diary", page.content())
    page.get_by_role("link", name="Activity").click()
    expect(page.get_by_role("heading", name="Response codes")).to_be_visible()
    assert not re.search("bank|vault|silver|diary|NXDOMAIN", page.content())
    assert page.goto(BANK).status == 403

    # What exists looks like what does not.
    for path in (BANK, f"{BANK}/records", f"{BANK}/history", f"{BANK}/yaml?name=gold.bank.test&type=A"):
        refused = site.get(path, "shop")
        assert (refused.status, site.get(path, "bank").status) == (403, 200)
        assert refused == site.get(path.replace("bank", "none").replace("vault", "none"), "shop")
    for path in ("/?namespace=bank", "/console/activity?namespace=bank", "/?member=other"):
        assert site.get(path, "shop").status == 403
    there, absent = (site.get(f"/console/explain?name=gold.{name}.test", "shop") for name in ("bank", "none"))
    assert there.text.replace("bank", "none") == absent.text


def test_an_owner_and_a_grantee_see_what_rest_shows_them(site):
    listed = site.get(f"{SHOP}/records?q=blog", "shop").text
    assert "192.0.2.77" in listed and "Another namespace" in listed and "diary" not in listed
    assert "No records match" in site.get(f"{SHOP}/records?q=diary", "shop").text
    assert "192.0.2.77" in site.get(f"{SHOP}/records?q=diary", "all").text
    copied = site.get(f"{SHOP}/yaml?name=blog.ex.test&type=A", "shop").text
    assert "192.0.2.77" in copied and "diary" not in copied

    def explained_to_grantee():
        text = site.get("/console/explain?name=blog.ex.test", "blog").text
        return text if "diary" in text else None

    told = until(explained_to_grantee)
    assert "192.0.2.77" in told and "Replica" not in told and SHOP not in told
    for query in ("name=www.ex.test", "name=blog.ex.test&client=192.0.2.9"):
        assert "No zone that you may see" in site.get(f"/console/explain?{query}", "blog").text
    assert site.get(SHOP, "blog").status == 403
    assert "ex.test" not in site.get("/", "blog").text


def test_a_change_appears_without_a_reload_and_then_in_the_history(site, page):
    site.admin.serve(entry("live", namespace="shop", A=["192.0.2.30"]))
    sign_in(page, site, "shop", f"{SHOP}/records?q=live")
    link = page.get_by_role("link", name="live.ex.test", exact=True)
    link.focus()
    page.evaluate("window.isSameDocument = true")
    site.admin.serve(entry("live", namespace="shop", A=["192.0.2.31"]))
    expect(page.locator(".values")).to_have_text("192.0.2.31")
    expect(link).to_be_focused()
    assert page.evaluate("window.isSameDocument")

    page.get_by_role("link", name="Overview").click()
    expect(page.locator(".events")).to_contain_text(re.compile(r"shop/live\s+was changed"))
    expect(page.locator(".events")).to_contain_text("every server answers with serial")
    expect(page.locator("rect.delay").first).to_be_attached()
    expect(page.locator(".servers")).to_contain_text("Current")
    expect(page.locator("#delegation")).to_have_text(
        "ex.test. IN NS ns1.ex.test. ns1.ex.test. IN A 192.0.2.53"
    )
    expect(page.locator(".targets .chosen")).to_contain_text("paris")
    until(lambda: site.server.ask("www.ex.test") and page.locator("rect.noerror").count(), 120)

    until(lambda: "192.0.2.31" in site.get(f"{SHOP}/history", "shop").text, 120)
    page.get_by_role("link", name="History").click()
    expect(page.locator("ins", has_text="192.0.2.31")).to_have_text("live.ex.test. 300 A 192.0.2.31")


def test_searching_paging_and_copying_by_keyboard(site, page):
    sign_in(page, site, "shop", f"{SHOP}/records")
    page.wait_for_load_state()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("198.51.100.7\n")
    expect(page.locator(".pager")).to_contain_text("50 matching names")
    page.get_by_role("link", name="Next").press("Enter")
    expect(page.get_by_role("rowheader")).to_have_text([f"host{number}.ex.test" for number in range(50, 60)])

    page.goto(f"{SHOP}/records?q=ALIAS&type=cname")
    page.get_by_role("link", name="Copy as YAML").press("Enter")
    copied = yaml.safe_load(until(lambda: page.evaluate("navigator.clipboard.readText()"), 120))
    assert copied == entry("alias", namespace="shop", CNAME="www.ex.test.")


def test_explain_draws_the_way_from_the_objects_to_the_answer(site, page):
    sign_in(page, site, "shop", "/console/explain")
    page.get_by_label("Name").fill("alias.ex.test")
    page.get_by_label("Client's address").fill("192.0.2.9")
    page.get_by_role("button", name="Explain").click()
    objects, the_zone, answer = (page.locator(".way > li").nth(number) for number in range(3))
    expect(objects.locator(".object")).to_contain_text(["shop/alias", "shop/www"])
    expect(the_zone).to_contain_text("alias.ex.test. is an alias of www.ex.test.")
    expect(answer).to_contain_text("www.ex.test. 300 IN A 192.0.2.1")

    page.goto("/console/explain?name=broken.ex.test&type=MX")
    expect(objects).to_contain_text("Invalid")
    expect(answer).to_contain_text("NXDOMAIN")
    page.goto("/console/explain?name=www.ex.test&client=nowhere")
    expect(page.get_by_role("alert")).to_contain_text("is not an IP address")


def test_a_script_in_a_record_or_a_field_stays_text(site, page):
    sign_in(page, site, "shop", f"{SHOP}/records")
    page.get_by_label("Name, value or owner").fill("</code><script>")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".values")).to_contain_text(["<script>document.title='hacked'</script>"])
    expect(page.get_by_role("rowheader")).to_have_count(1)
    paths = (
        "/console/explain?name=note.ex.test&type=TXT",
        f"{SHOP}/yaml?name=note.ex.test&type=TXT",
        "/",
        SHOP,
    )
    for path in (page.url, *paths, '/console/explain?name="><script>x</script>&type=<script>'):
        policy = page.goto(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        expect(page.locator("main")).to_contain_text("<script>")
        assert page.locator("main script, main img").count() == 0
        assert "hacked" not in page.title()

    # The policy would stop a script that got into a page.
    page.evaluate(
        "const script = document.createElement('script');"
        "script.textContent = 'window.hasRun = true';"
        "document.body.append(script)"
    )
    until(lambda: page.title() and page.complaints)
    assert page.evaluate("window.hasRun") is None
    page.complaints.clear()


def test_every_page_fits_a_phone_and_has_a_dark_form(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    sign_in(page, site, "all")
    background = "getComputedStyle(document.body).backgroundColor"
    page.wait_for_load_state()
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    others = "/console/activity", "/console/explain?name=note.ex.test&type=TXT"
    for path in ("/", SHOP, f"{SHOP}/records?q=o", f"{SHOP}/history", *others):
        assert page.goto(path).status == 200
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.evaluate(background) != light
