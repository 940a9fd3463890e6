package dev.offstage.kinematic.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Pixmap;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.Tooltip;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Draws with a real GL context. Without a display these are skipped, unless {@code -Ddisplay.required} is given. */
class ScreenTest {
    private static final Panes PANES = new Panes(Panes.WIDTH, Panes.HEIGHT);
    private static final List<String> ROOMS = List.of("foundry", "quarry", "updraft", "tumbler", "prism", "assembly");

    private final Session session = new Session(TiledWorld.builtIn(), null, Path.of("unused.sav"));
    private final Game game = session.game();
    private final Playhead playhead = session.transport().playhead();

    @Test
    void aMomentHasTheSamePixelsReachedForwardsAndByRewinding() {
        play("run 1199");
        onScreen(screen -> {
            session.advance(0.5 / 60);
            double moment = playhead.position();
            assertThat(moment).isBetween(1199.4, 1199.6);
            Map<String, int[]> forwards = new HashMap<>();
            ROOMS.forEach(room -> forwards.put(room, stage(screen, room)));

            play("focus foundry\nrun 20\nplace foundry mirror 100 100 300 200\nremove foundry:press\nrun 100");
            session.transport().rewind(true);
            while (playhead.position() > moment) {
                session.advance(1 / 20.0);
                stage(screen, "foundry");
            }
            playhead.seek(moment);

            for (String room : ROOMS) {
                assertThat(differing(stage(screen, room), forwards.get(room)))
                        .as(room)
                        .isZero();
            }
            playhead.seek(moment - 0.25);
            assertThat(differing(stage(screen, "foundry"), forwards.get("foundry")))
                    .as("a quarter of a tick earlier")
                    .isGreaterThan(1000);
        });
    }

    @Test
    void aRoomThatWasAbstractHasThePastThatAWatchedOneHad() {
        Session watched = new Session(TiledWorld.builtIn(), null, Path.of("unused.sav"));
        watched.play(Script.parse("watched", "focus quarry\nrun 400"));
        play("focus prism\nrun 700\nrewind 300");
        onScreen(screen -> {
            Screen other = new Screen(watched);
            assertThat(differing(stage(screen, "quarry"), stage(other, "quarry")))
                    .isZero();
            other.dispose();
        });
    }

    @Test
    void theMouseAndKeysDoWhatTheirScriptDoes() {
        play("run 300");
        onScreen(screen -> {
            Controls keys = new Controls(screen);
            Point furnace =
                    game.planOf(game.fixturesIn(session.room())[0]).shape().centre();
            drag(screen, furnace, furnace.plus(0, -100));
            keys.keyDown(Keys.NUM_3);
            drag(screen, new Point(100, 100), new Point(200, 150));
            keys.keyDown(Keys.NUM_2);
            drag(screen, new Point(700, 30), new Point(760, 80));
            screen.draw(Panes.WIDTH, Panes.HEIGHT);
            for (char typed : "-> 2 ore".toCharArray()) {
                keys.keyDown(Keys.UNKNOWN);
                keys.keyTyped(typed);
            }
            keys.keyDown(Keys.ENTER);
            keys.keyDown(Keys.LEFT);
        });
        play("run 300");

        Game scripted = Game.builder(game.plan()).detail(Detail.REAL).build();
        Script.parse("script", """
                run 300
                aim foundry:furnace -90 400
                place foundry mirror 100 100 200 150
                place foundry machine 700 30 760 80 -> 2 ore
                run 300
                """).play(scripted::apply);
        assertThat(game.digest()).isEqualTo(scripted.digest());
        assertThat(game.focus()).isEqualTo("quarry");
    }

    @Test
    void theOtherToolsAndTheSelectionPanelDoWhatTheirScriptDoes() {
        play("run 100");
        onScreen(screen -> {
            Controls keys = new Controls(screen);
            keys.keyDown(Keys.NUM_3);
            press(screen, new Point(100, 100), new Point(200, 150));
            keys.keyDown(Keys.NUM_7);
            screen.pointer.release();
            drag(screen, new Point(600, 40), new Point(700, 100));
            type(screen, keys, new Point(1200, 629), "450");
            keys.keyDown(Keys.NUM_6);
            drag(screen, new Point(610, 50), new Point(620, 150));
            drag(screen, new Point(660, 112), new Point(760, 170));
            keys.keyDown(Keys.NUM_9);
            drag(screen, new Point(50, 20), new Point(50, 90));
            drag(screen, new Point(250, 472), new Point(250, 472));
            keys.keyDown(Keys.NUM_8);
            drag(screen, new Point(800, 20), new Point(840, 60));
            keys.keyDown(Keys.LEFT);
            drag(screen, new Point(400, 100), new Point(400, 100));
            keys.keyDown(Keys.NUM_4);
            drag(screen, new Point(100, 300), new Point(200, 300));
            keys.keyDown(Keys.CONTROL_LEFT);
            keys.keyDown(Keys.Z);
        });
        play("run 200");

        Game scripted = Game.builder(game.plan()).build();
        Script.parse("script", """
                run 100
                place foundry fan 600 40 700 100
                set foundry:-1 force 450
                move foundry:-1 660 170
                turn foundry:-1 90
                place foundry door 50 20 50 90 foundry:furnace
                place foundry portal 800 20 840 60 quarry 400 100
                run 200
                """).play(scripted::apply);
        assertThat(game.digest()).isEqualTo(scripted.digest());
    }

    @Test
    void keysWaitWhileAReplayIsSaved(@TempDir Path folder) {
        Session saving = new Session(game.plan(), folder.resolve("my.sav"));
        saving.apply(new Command.Run(20));

        withDisplay(() -> Window.offScreen(saving, screen -> {
            Controls keys = new Controls(screen);
            keys.keyDown(Keys.F6);
            keys.keyDown(Keys.LEFT);
            while (screen.isBusy()) {
                screen.draw(Panes.WIDTH, Panes.HEIGHT);
                screen.advance(0);
            }
        }));

        assertThat(folder.resolve("my-1.replay")).exists();
        assertThat(saving.game().focus()).isEqualTo("foundry");
    }

    @Test
    void theOpeningZoomsFromTheLargeMapIntoTheRoomWhenAKeyIsPressed() {
        play("run 30");
        session.compare(20);
        onScreen(screen -> {
            screen.startWithOpening();
            screen.advance(0.1);
            screen.draw(Panes.WIDTH, Panes.HEIGHT);
            new Controls(screen).keyDown(Keys.LEFT);
            assertThat(screen.isLargeMapOpen()).isTrue();

            for (int frame = 0; frame < 16; frame++) {
                screen.advance(0.1);
            }

            assertThat(screen.isLargeMapOpen()).isFalse();
            assertThat(game.focus()).isEqualTo("foundry");
        });
    }

    @Test
    void aScreenshotIsAnOpaquePictureOfTheWholeWindow(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("frame.png");
        withDisplay(() -> Window.screenshot(session, file));

        int[] pixels = ImageIO.read(file.toFile()).getRGB(0, 0, Panes.WIDTH, Panes.HEIGHT, null, 0, Panes.WIDTH);
        assertThat(Arrays.stream(pixels).allMatch(pixel -> pixel >>> 24 == 255)).isTrue();
        assertThat(Arrays.stream(pixels).distinct().count()).isGreaterThan(1000);
    }

    private void play(String script) {
        session.play(Script.parse("test", script));
    }

    private void drag(Screen screen, Point from, Point to) {
        press(screen, from, to);
        screen.pointer.release();
    }

    private void type(Screen screen, Controls keys, Point field, String text) {
        screen.draw(Panes.WIDTH, Panes.HEIGHT);
        screen.pointer.move(field);
        screen.pointer.press(false);
        screen.pointer.release();
        for (int i = 0; i < text.length(); i++) {
            keys.keyDown(Keys.UNKNOWN);
            keys.keyTyped(text.charAt(i));
        }
        keys.keyDown(Keys.ENTER);
    }

    /** Drags without letting go. */
    private void press(Screen screen, Point from, Point to) {
        View view = View.fitting(new Box(0, 0, 960, 544), PANES.stage());
        screen.draw(Panes.WIDTH, Panes.HEIGHT);
        screen.pointer.move(view.outer(from));
        screen.pointer.press(false);
        screen.pointer.move(view.outer(to));
        screen.draw(Panes.WIDTH, Panes.HEIGHT);
    }

    /** The pixels of a room, without the panels and signs that tell the past from the present. */
    private static int[] stage(Screen screen, String room) {
        screen.session.apply(new Command.Focus(room));
        Canvas canvas = new Canvas();
        Pixmap frame = FrameGrab.of(960, 544, () -> {
            canvas.begin(960, 544, 1);
            screen.stage.draw(new Widgets(canvas, new Pointer(), screen.input, new Tooltip()), new Box(0, 0, 960, 544));
            canvas.end();
        });
        int[] pixels = new int[960 * 544];
        frame.getPixels().asIntBuffer().get(pixels);
        frame.dispose();
        canvas.dispose();
        return pixels;
    }

    private static long differing(int[] left, int[] right) {
        return IntStream.range(0, left.length).filter(i -> left[i] != right[i]).count();
    }

    private void onScreen(Consumer<Screen> test) {
        withDisplay(() -> Window.offScreen(session, test));
    }

    private static void withDisplay(Runnable test) {
        try {
            test.run();
        } catch (NoDisplayException e) {
            if (System.getProperty("display.required") != null) {
                throw e;
            }
            String why = "Skipped a test of the window: there is no display (" + e.getMessage() + ")";
            System.out.println(why);
            abort(why);
        }
    }
}
