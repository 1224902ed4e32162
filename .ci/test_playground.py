"""Chromium uses the playground, and tries to lose work in it."""

import base64
import io
import json
import re
import zlib

from PIL import Image
from playwright.sync_api import expect
from test_site import PHONE, SPY, Page

PLAYGROUND = "site/playground.html"
FIRST_EXAMPLE = "made with flipcell"
PET = """version = 1
stage.size = [24, 1]
vars = { who = "you", size = 1 }
sheet.face = { frames = ["-_-", "o_o"], clip = { sleep = [0], work = [1] } }
character.face = { sheet = "face", state = { sleep = { on.wake = "work" }, work = {} } }
draw = [{ text = "{who}" }, { character = "face", cell = [8, 0] }, { text = "one", cell = [14, 0] }]
"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"


def saying(words):
    return f'version = 1\nstage.size = [24, 1]\n[[draw]]\ntext = "{words}"'


def link_to(text, version=1):
    packed = zlib.compress(json.dumps({"version": version, "text": text, "files": []}).encode())
    return f"{PLAYGROUND}#scene={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def red_square(kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (6, 6), "red").save(file, kind)
    return file.getvalue()


class PlaygroundPage(Page):
    def start(self, path=PLAYGROUND, script="", **settings):
        self.context = self.browser.new_context(**settings)
        self.context.add_init_script(SPY + script)
        self.requests = []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.open_tab(path)

    def open_tab(self, path=PLAYGROUND):
        self.page = self.context.new_page()
        errors = []
        self.page.on("pageerror", lambda error: errors.append(error))
        self.addCleanup(self.assertEqual, errors, [])
        self.page.goto(self.address + path)

    @property
    def editor(self):
        return self.page.get_by_role("textbox", name="The scene file")

    @property
    def problems(self):
        return self.page.get_by_role("listitem")

    def write(self, text):
        self.editor.focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def say(self, words):
        self.write(saying(words))
        self.wait_for(words)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose_example(self, name):
        self.page.get_by_label("Start from an example").select_option(name)

    def choose_draft(self, title):
        drafts = self.page.get_by_label("Your scenes")
        drafts.focus()
        drafts.select_option(drafts.get_by_role("option", name=title).get_attribute("value"))

    def drop(self, name, data):
        make = "([name, data]) => { const all = new DataTransfer(); all.items.add(new File([new Uint8Array(data)], name)); return all }"
        self.editor.dispatch_event("drop", {"dataTransfer": self.page.evaluate_handle(make, [name, list(data)])})

    def wait_for_red(self):
        self.page.wait_for_function(
            """() => {
                const canvas = document.querySelector("flip-cell").shadowRoot.querySelector("canvas");
                return canvas.getContext("2d").getImageData(1, 1, 1, 1).data.join() === "255,0,0,255";
            }"""
        )

    def downloaded(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path().read_bytes()


class Editing(PlaygroundPage):
    def test_a_mistake_is_marked_in_place_while_the_last_picture_stays(self):
        self.start()
        self.say("one")
        self.page.keyboard.type('\ncolr = "<b>"')
        expect(self.problems).to_contain_text(['unknown key "colr"'])
        expect(self.page.locator(".cm-lintRange-error")).to_have_text("colr")
        self.wait_for("one")

    def test_a_mistake_leads_to_its_line(self):
        self.start()
        self.write(saying("one") + "\ncolr = 1\ncell = [0, 0]")
        self.click("Line 5")
        self.page.keyboard.press("Shift+End")
        self.page.keyboard.type('color = "#ff0000"')
        self.page.wait_for_function("() => letters[0]?.[1] == '#ff0000'")
        expect(self.problems).to_have_count(0)

    def test_one_missing_bracket_is_one_mistake(self):
        self.start()
        self.write(PET.replace("[24, 1]", "[24, 1"))
        expect(self.problems).to_have_text(["Line 2this [ is never closed; add a ]"])

    def test_a_warning_shows_too(self):
        self.start()
        self.write("version = 1")
        expect(self.problems).to_contain_text(["Warning: there is nothing to show"])

    def start_woken_pet(self):
        self.start()
        self.write(PET)
        self.click("wake")
        self.wait_for("o_o")

    def test_an_edit_keeps_the_variables_and_the_states(self):
        self.start_woken_pet()
        self.page.get_by_label("who").fill("Ada")
        self.write(PET.replace("one", "two"))
        self.wait_for("Ada o_o two")

    def test_an_edit_keeps_the_clock(self):
        late = saying("one") + '\nreveal = { keys = [["0s", 0], ["1.4s", 0], ["1.5s", 1], ["99s", 1]] }'
        self.start()
        self.write(late)
        self.wait_for("one")
        # The new words come in the very first picture, and not a second and a half later.
        self.write(late.replace("one", "two"))
        self.page.wait_for_function("() => !words().includes('one')")
        self.assertEqual(self.page.evaluate("words()"), "two")

    def test_setting_a_variable_keeps_the_states_and_the_mistakes(self):
        self.start_woken_pet()
        self.write(PET + "oops = 1")
        expect(self.problems).to_have_count(1)
        self.page.get_by_label("who").fill("Ada")
        self.wait_for("Ada o_o")
        expect(self.problems).to_have_count(1)

    def test_a_bad_value_is_explained_beside_its_field(self):
        self.start_woken_pet()
        self.page.get_by_label("size").fill("large")
        expect(self.page.get_by_role("alert").filter(has_text="number")).to_be_visible()

    def test_the_theme_can_be_switched(self):
        self.start(color_scheme="light")
        self.write(saying("one") + '\ncolor = "ink"\n[palette]\nink = { dark = "#ffffff", light = "#000000" }')
        self.page.wait_for_function("() => words() == 'one' && letters[0][1] == '#000000'")
        self.click("Dark theme")
        self.page.wait_for_function("() => letters[0][1] == '#ffffff'")

    def test_every_example_opens_cleanly(self):
        self.start()
        for name in self.page.get_by_label("Start from an example").get_by_role("option").all_inner_texts()[1:]:
            if name == "Blank":
                continue
            self.choose_example(name)
            expect(self.page.get_by_role("button", name="Restart")).to_be_visible()
            expect(self.problems).to_have_count(0)


class Keeping(PlaygroundPage):
    def test_work_is_there_after_a_reload(self):
        self.start()
        self.say("one")
        self.page.reload()
        self.wait_for("one")

    def test_two_tabs_each_keep_their_own(self):
        self.start()
        self.say("one")
        first = self.page
        self.open_tab()
        self.wait_for("one")
        second = self.page
        self.say("two")
        self.page = first
        first.bring_to_front()
        self.say("three")
        for page, words in [(second, "two"), (first, "three")]:
            self.page = page
            page.bring_to_front()
            page.reload()
            self.wait_for(words)

    def test_an_edit_in_a_second_tab_does_not_replace_what_the_first_shows(self):
        self.start()
        self.say("one")
        first = self.page
        self.open_tab()
        self.say("two")
        self.page = first
        first.bring_to_front()
        expect(first.get_by_label("Your scenes").get_by_role("option")).to_have_count(3)
        first.reload()
        self.wait_for("one")

    def test_an_example_needs_no_network_and_replaces_nothing(self):
        self.start()
        self.say("one")
        self.context.set_offline(True)
        self.choose_example("Hello")
        self.wait_for(FIRST_EXAMPLE)
        self.choose_draft("one")
        self.wait_for("one")

    def test_a_link_replaces_nothing(self):
        self.start()
        self.say("one")
        self.open_tab(link_to(saying("two")))
        self.wait_for("two")
        self.say("three")
        self.choose_draft("one")
        self.wait_for("one")

    def test_with_storage_blocked_it_works_and_says_so(self):
        self.start(script=NO_STORAGE)
        self.say("one")
        expect(self.page.get_by_role("status")).to_contain_text("not keeping your work")
        self.choose_example("Hello")
        self.choose_draft("one")
        self.wait_for("one")

    def test_the_draft_of_the_first_playground_opens(self):
        self.start()
        self.page.evaluate("text => localStorage.setItem('flipcell/playground', text)", saying("old"))
        self.page.reload()
        self.wait_for("old")


class Sharing(PlaygroundPage):
    def test_a_link_holds_the_scene_with_its_pictures(self):
        self.start()
        self.write("version = 1\nstage.size = [12, 3]\n")
        self.drop("my hero.png", red_square())
        self.wait_for_red()
        self.click("Share")
        self.start(self.page.get_by_label("The link").input_value().removeprefix(self.address))
        self.wait_for_red()

    def test_a_link_leaves_out_a_picture_that_is_no_longer_used(self):
        self.start()
        self.drop("private.png", red_square())
        expect(self.editor).to_contain_text("private.png")
        self.say("one")
        self.assertEqual(self.shared_files(), [])

    def shared_files(self):
        self.click("Share")
        packed = self.page.get_by_label("The link").input_value().split("#scene=")[1]
        return [name for name, _ in json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))["files"]]

    def test_a_link_leaves_out_a_picture_that_is_commented_out_and_says_what_it_holds(self):
        self.start()
        for name in ["private.png", "#1.png"]:
            self.drop(name, red_square())
            expect(self.editor).to_contain_text(name)
        self.write(saying("one") + '\n# src = "private.png"\n[sheet.a]\nsrc = "#1.png" # not "private.png"')
        self.wait_for("one")
        self.assertEqual(self.shared_files(), ["#1.png"])
        expect(self.page.get_by_role("status")).to_contain_text("It holds #1.png.")

    def test_a_link_opens_with_the_end_of_a_sentence_after_it(self):
        self.start(link_to(saying("one")) + ").")
        self.wait_for("one")

    def test_a_character_stays_when_a_picture_is_dropped_on_it(self):
        self.start()
        self.choose_example("A character")
        self.drop("hero.png", red_square())
        expect(self.page.get_by_role("status")).to_contain_text("hero.png is in the scene")
        expect(self.page.get_by_role("button", name="poke")).to_be_visible()

    def test_a_download_says_that_it_lacks_the_events_that_were_sent(self):
        self.start()
        self.write(PET)
        self.click("wake")
        self.downloaded("Download a GIF")
        expect(self.page.get_by_role("status")).to_contain_text("without the events that you sent")

    def test_a_picture_that_only_the_browser_can_read_is_drawn(self):
        self.start()
        self.choose_example("Blank")
        self.drop("hero.bmp", red_square("BMP"))
        self.wait_for_red()

    def test_a_picture_that_is_cut_off_says_so(self):
        self.start()
        self.say("one")
        self.drop("hero.png", red_square())
        expect(self.page.get_by_role("status")).to_contain_text("size = [6, 3]")

    def test_a_file_of_no_use_is_refused(self):
        self.start()
        self.drop("hero.psd", b"8BPS")
        expect(self.page.get_by_role("status")).to_contain_text("save a picture as a PNG")

    def test_a_gif_can_be_transparent(self):
        self.start()
        self.say("one")
        self.page.get_by_label("Transparent").check()
        self.assertEqual(
            Image.open(io.BytesIO(self.downloaded("Download a GIF"))).convert("RGBA").getpixel((99, 0))[3], 0
        )

    def test_an_outdated_picture_is_not_downloaded(self):
        self.start()
        self.write(saying("one") + "\noops = 1")
        expect(self.problems).to_have_count(1)
        self.click("Download a GIF")
        expect(self.page.get_by_role("status")).to_contain_text("has a mistake")

    def test_a_shared_scene_fetches_nothing(self):
        names = [f"{self.address}secret.png", "secret.png", "../secret.png"]
        sheets = "".join(f'\n[sheet.s{number}]\nsrc = "{name}"' for number, name in enumerate(names))
        self.start(link_to(saying("<img src=x>") + '\nfont = "block"' + sheets))
        expect(self.problems).to_have_count(len(names))
        own = r"/site/(playground\.(html|css|js)|site\.css|web\.js|flipcell\.wasm)(#.*)?$"
        self.assertEqual([url for url in self.requests if not re.search(own, url)], [])

    def test_a_link_that_cannot_open_says_why(self):
        for link, cause in [
            (link_to(saying("one"))[:-9], "cut short"),
            (link_to(saying("one"), version=2), "later version"),
            (link_to(" " * 20_000_000), "more than 16 MB"),
        ]:
            self.start(link)
            expect(self.page.get_by_role("status")).to_contain_text(cause)
            self.wait_for(FIRST_EXAMPLE)

    def test_it_downloads_as_a_gif_an_svg_and_a_scene_file(self):
        self.start()
        self.say("one")
        self.assertEqual(Image.open(io.BytesIO(self.downloaded("Download a GIF"))).format, "GIF")
        self.assertIn(b">one<", self.downloaded("Download an SVG"))
        self.assertEqual(self.downloaded("Download the scene file").decode(), saying("one"))

    def test_a_scene_from_windows_opens_with_a_picture_from_another_folder(self):
        self.start()
        scene = (
            '\ufeffversion = 1\r\nstage.size = [12, 3]\r\nsheet.a.src = "art/hero.png"\r\ndraw = [{ sprite = "a" }]\r\n'
        )
        with self.page.expect_file_chooser() as chooser:
            self.click("Open…")
        chooser.value.set_files({"name": "MINE.TOML", "mimeType": "", "buffer": scene.encode()})
        expect(self.problems).to_contain_text(["drop it on this page"])
        self.drop("hero.png", red_square())
        self.wait_for_red()


class Reaching(PlaygroundPage):
    def test_on_a_phone_a_mistake_is_in_sight_even_above_the_keyboard(self):
        self.start(**PHONE | {"viewport": {"width": 360, "height": 360}})
        self.write(PET)
        self.wait_for("one")
        self.write(PET + "\n" * 60 + "oops = 1")
        expect(self.page.get_by_role("button", name="Line 67")).to_be_in_viewport(ratio=1)

    def test_tab_reaches_every_control_and_leaves_the_editor(self):
        self.start()
        self.write(PET)
        self.wait_for("one")
        reached = set()
        for _ in range(28):
            self.page.keyboard.press("Tab")
            reached.add(self.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent"))
        self.assertLessEqual({"Share", "Open…", "Download a GIF", "Your scenes", "wake", "The scene file"}, reached)

    def test_the_picture_has_a_name(self):
        self.start()
        expect(self.page.get_by_role("img", name="The scene")).to_be_visible()
