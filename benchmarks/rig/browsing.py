"""A browser's tab, with the steps that the tests share."""

from contextlib import contextmanager

from playwright.sync_api import expect

FIT_FIGURES, BACKTEST_FIGURES = 4, 3
# Chromium otherwise calls its makers' servers.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
# Only the plots ask for a frame, and drawing them costs three times what a board does.
_HOLD_PLOTS = """{
    const [nextFrame, held] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (draw) => held.push(draw);
    window.releasePlots = () => {
        window.requestAnimationFrame = nextFrame;
        held.splice(0).forEach((draw) => nextFrame(draw));
    };
}"""


class Visitor:
    """`hand` is "mouse", "touch" or "keyboard": what `use` works a control with."""

    def __init__(self, page, hand="mouse"):
        self.page, self.hand, self.faults, self._home = page, hand, [], None
        self.sheet, self.alert = page.locator("dialog.sheet"), page.get_by_role("alert")
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._note_request)
        page.on("dialog", self._answer)

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self._home):
            self.faults.append(f"a request to {request.url}")

    def _answer(self, dialog):
        self.faults.append(f"{dialog.type}: {dialog.message}")
        dialog.accept()

    def visit(self, server, address=""):
        self._home = f"{server.url}/"
        self.page.goto(self._home + address)

    def open_file(self, path):
        self._home = path.as_uri()
        self.page.goto(self._home)

    def excuse(self, *signs):
        """The browser logs every refusal, and every call that is cut off, as an error."""
        excused = [fault for fault in self.faults if any(str(sign) in fault for sign in signs)]
        assert excused
        self.faults[:] = [fault for fault in self.faults if fault not in excused]

    def choose(self, name, content):
        self.page.locator("#file").set_input_files({"name": name, "mimeType": "x/odd", "buffer": content})

    def drop(self, files):
        self.page.evaluate(_DROP, [(name, content.decode()) for name, content in files.items()])

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def menu(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True)

    def use(self, control):
        if self.hand == "keyboard":
            self._tab_to(control)
            self.page.keyboard.press("Space" if control.get_attribute("type") == "checkbox" else "Enter")
        else:
            control.tap() if self.hand == "touch" else control.click()

    def _tab_to(self, control):
        behind = """target => {
            const place = document.activeElement.compareDocumentPosition(target);
            return place ? Boolean(place & Node.DOCUMENT_POSITION_PRECEDING) : null;
        }"""
        for _ in range(60):
            if (backward := control.evaluate(behind)) is None:
                return
            self.page.keyboard.press("Shift+Tab" if backward else "Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, name):
        self.use(self.page.get_by_role("button", name=name, exact=True).last)

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click(position={"x": 20, "y": 8})

    def wait_for_board(self):
        """The id of the fit that it shows."""
        expect(self.page.locator(".players tbody tr").first).to_be_visible()
        return self.page.url.partition("?")[0].rpartition("/")[2]

    def hold_figures(self):
        """From now on, a document draws none until `wait_for_figures`."""
        self.page.add_init_script(_HOLD_PLOTS)

    def wait_for_figures(self, count=FIT_FIGURES):
        self.page.evaluate("window.releasePlots?.()")
        expect(self.page.locator(".plot:has(.xtick)")).to_have_count(count)

    def rows(self, table=".players"):
        """Each row's visible cells, by the titles of their columns."""
        cells = """rows => rows.map(row => Object.fromEntries([...row.cells]
            .filter(cell => cell.checkVisibility())
            .map(cell => [
                row.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent.replaceAll("\\xa0", " "),
                (cell.querySelector(".name") ?? cell).textContent.replaceAll("\\xa0", " "),
            ])))"""
        return self.page.locator(f"{table} tbody tr").evaluate_all(cells)

    def names(self, table=".players"):
        return [row["Player"] for row in self.rows(table)]

    def search(self, text):
        self.field("Search players").fill(text[:-1])
        self.page.keyboard.type(text[-1])

    def player_link(self, name):
        return self.page.locator(".players .table").get_by_role("link", name=name, exact=True)

    def open_player(self, name):
        self.search(name)
        self.use(self.player_link(name))
        expect(self.sheet.locator(".reasons")).to_be_visible()
        return self.sheet

    def spills(self):
        """Whatever is wider than its place, so that it scrolls sideways or is cut off."""
        wider = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.className)"
        return self.page.locator("html, .table, .sheet").evaluate_all(wider)

    def download(self, button, folder):
        with self.page.expect_download() as started:
            self.press(button)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def point_at(self, figure, dot):
        """Move the pointer to a dot, and return where it is."""
        target = self.page.locator(f"[data-name={figure}] .scatterlayer .point").nth(dot)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(*place)
        return place


@contextmanager
def visiting(browser, width=1280, hand="mouse", **settings):
    """A fresh tab. Its test fails on any console error, alert or foreign request that it did not expect."""
    viewport = {"width": width, "height": 900}
    with browser.new_context(viewport=viewport, has_touch=hand == "touch", **settings) as context:
        visitor = Visitor(context.new_page(), hand)
        yield visitor
        assert visitor.faults == []
