"""Works the window as a person does: it sends mouse events, and aims them by what has been drawn."""

from random import Random

import numpy as np
import pygame

from wargame import ai
from wargame.files.settings import Settings, Speed
from wargame.table.geometry import bearing, flat, polar
from wargame.ui.app import App


class Mouse:
    def __init__(self, size=(1280, 720), speed=Speed.INSTANT, think_in_process=True):
        self.app = App(pygame.Surface(size), think_in_process)
        if not self.app.message:
            self.app.settings = Settings(speed=speed)
        self.at, self.clicks = (0, 0), 0
        self.frame()

    def frame(self, *events, seconds=0.05):
        self.app.frame(list(events), seconds)

    @property
    def screen(self):
        return self.app.screen

    @property
    def battle(self):
        return self.screen.session.battle

    @property
    def decision(self):
        return self.screen.session.decision

    def spot(self, name):
        return next((spot for spot in self.app.canvas.hotspots if spot.id == name), None)

    def move(self, pixel):
        rel, self.at = (pixel[0] - self.at[0], pixel[1] - self.at[1]), pixel
        self.frame(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=rel))

    def press(self, button=1):
        self.clicks += 1
        self.frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.at, button=button))

    def release(self, button=1):
        self.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.at, button=button))
        while (hand := getattr(self.screen, "hand", None)) and hand.tool and hand.tool.committed:
            self.frame()

    def wheel(self, notches):
        self.frame(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches))

    def key(self, key, mod=0):
        self.frame(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
        return self

    def hover(self, name):
        spot, scale = self.spot(name), self.app.canvas.scale
        assert spot, f"{name} is not among {[spot.id for spot in self.app.canvas.hotspots]}"
        self.move((spot.rect.centerx * scale, spot.rect.centery * scale))

    def click(self, *names):
        for name in names:
            self._scroll_to(name)
            # A card grows as its odds are worked out, and its buttons move.
            for _ in range(50):
                self.hover(name)
                if self.app.canvas.at_mouse().id == name:
                    break
            assert self.spot(name).action, f"{name} is greyed out"
            self.press()
            self.release()
        return self

    def _scroll_to(self, name):
        for _ in range(40):
            spot = self.spot(name)
            if spot is None or spot.rect.height > 8:
                return
            self.hover({"pick": "picker", "model": "roster"}.get(name.partition(":")[0], "card"))
            self.wheel(-1)

    def point_at(self, point):
        """Shows the point's floor first."""
        camera = self.screen.camera
        floor = max(floor for floor in camera.floors if floor <= point[2] + 0.01)
        if floor != camera.floor:
            self.click(f"floor:{floor:g}")
        self.move(camera.pixel(point))

    def click_table(self, point):
        self.point_at(point)
        self.press()
        self.release()

    def click_model(self, model):
        """Or its squad's counter, or failing that its row in the roster."""
        facts = self.screen.facts
        leader = facts.mates(model)[0]
        if bodies := facts.bodies((model,)) or facts.bodies((leader,)):
            self.click_table(bodies[0].point)
        else:
            self.click(f"model:{leader}")

    def turn_hull(self, angle):
        """By the handle of its ghost."""
        tool = self.screen.hand.tool
        self.move(tool.handle)
        self.press()
        self.move(self.screen.camera.pixel(polar(tool.hull.point, angle, 1)))
        self.release()

    def slide_to(self, number):
        self.hover("slider")
        self.press()
        rect, decision = self.app.canvas.pixels(self.spot("slider").rect), self.decision
        self.move((rect.x + rect.width * (number - decision.least) / (decision.most - decision.least), rect.centery))
        self.release()
        while off := number - self.screen.hand.tool.number:
            self.click("more" if off > 0 else "less")

    def march(self, places):
        """Drags the squad to about these places. Whatever the rules then refuse is left to the game."""
        decision = self.decision
        march = decision.march
        goal = max(places.values(), key=lambda body: flat(body.point, march.starts[body.id].point))
        if march.sets_down:
            middle = np.mean([body.point for body in places.values()], axis=0).tolist()
            self.click_table((*middle[:2], goal.z))
        elif flat(start := march.starts[goal.id].point, goal.point) > 1:
            self.drag(start, goal.point)
        elif not self.screen.hand.tool.unconfirmed:
            self.drag(start, (*polar(start, bearing(start, goal.point), 1), start[2]))
        if self.decision is decision and (tool := self.screen.hand.tool).handle and goal.hull:
            self.turn_hull(goal.hull.angle)
        if self.decision is decision and tool.unconfirmed and tool.ghosts.refusal:
            self.key(pygame.K_ESCAPE)

    def drag(self, start, end):
        self.point_at(start)
        self.press()
        self.move(self.screen.camera.pixel(end))
        self.release()

    def wait(self):
        """Until a person has to decide, or the battle is over."""
        for _ in range(20_000):
            if self.spot("hand over"):
                self.click("hand over")
            if self.decision or self.screen.session.over:
                self.frame()
                return self
            self.frame()
        raise AssertionError("the window waits for nobody")

    def hint(self):
        """Asks for one, and returns it once it has come."""
        self.key(pygame.K_h)
        while self.screen.hint.awaited:
            self.frame()
        return self.screen.hint.advice

    def review(self):
        """From the result."""
        self.click("review")
        while self.screen.review.found is None:
            self.frame()
        return self.screen.review.found

    def words(self):
        """All the text of a frame that is drawn afresh."""
        canvas, written = self.app.canvas, []
        write, canvas._kept = canvas.text, {}
        canvas.text = lambda text, *more, **named: written.append(text) or write(text, *more, **named)
        self.frame()
        del canvas.text
        return " ".join(written)

    def give(self, answer):
        """The clicks that stand for an answer."""
        decision = self.decision
        if isinstance(answer, str):
            self.click(f"option:{answer}" if self.spot(f"option:{answer}") else "pass")
        elif decision.shape == "path point":
            self.click_table(decision.points[answer])
        elif isinstance(answer, int):
            self.slide_to(answer) if self.spot("slider") else self.click(f"number:{answer}")
        elif decision.shape == "squad":
            self.march(decision.read(answer).places)
        elif isinstance(answer, list):
            ticked = list(self.screen.hand.tool.chosen)
            for model in [m for m in ticked if m not in answer] + [m for m in answer if m not in ticked]:
                if self.decision is decision:
                    self.click(f"choose:{model}") if self.spot(f"choose:{model}") else self.click_model(model)
        elif "facing" in answer:
            body = self.battle.state.models[decision.actor].body
            self.click_table((*polar(body.point, answer["facing"], 0.4), body.z))
        elif "path" in answer:
            self.click_table(answer["path"][-1])
        elif "at" in answer:
            if "model" in answer and answer["model"] != self.screen.hand.tool.actor.id:
                self.click(f"model:{answer['model']}")
            self.click_table(answer["at"])
        else:
            if len(decision.weapons) > 1 or not decision.heads:
                self.click(f"weapon:{answer['weapon']}")
            self.click_model(answer["targets"][0])
        if self.decision is decision and (button := self.spot("confirm")) and button.action:
            self.click("confirm")

    def play_to_the_result(self, seed=0):
        """Returns the shapes of decision that were answered."""
        rng, shapes, missed = Random(seed), set(), 0
        recruit = ai.RECRUITS[self.battle.rules.setup.edition]
        while decision := self.wait().decision:
            # A click can land on a model that stands above or below the spot. The player then tries something else.
            self.give(decision.sample(rng) if missed else recruit(self.battle.view(decision.player), rng))
            missed = missed + 1 if self.decision is decision else 0
            assert missed < 8, f"the mouse cannot answer {decision.title}"
            shapes.add(decision.shape)
        assert self.battle.result
        assert self.spot("again") or self.spot("campaign"), "the result is not shown"
        return shapes
