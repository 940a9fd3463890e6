package dev.offstage.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Past;
import dev.offstage.history.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.joml.Vector2d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON that the package documents, under both kinds of history. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ApiTest {
    @Parameter
    boolean runsAgain;

    private final Inspector inspector = Inspector.builder()
            .budget(Duration.ofMillis(16))
            .onAddress(address -> {})
            .build();
    private World world;
    private Simulation simulation;
    private Timeline timeline;
    private Client client;

    @BeforeEach
    void play() {
        world = Village.world(runsAgain ? History.builder().runAgain(64).build() : new History());
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
        simulation.input().submit(250, 2, new Village.Heal(20));
        Village.play(world, 300);
        inspector.attach(world);
        client = new Client(inspector.address(), inspector::poll);
    }

    @AfterEach
    void close() {
        inspector.close();
    }

    private static List<String> each(JsonNode array, Function<JsonNode, Object> text) {
        List<String> texts = new ArrayList<>();
        array.forEach(element -> texts.add(String.valueOf(text.apply(element)).replace("\"", "")));
        return texts;
    }

    private List<String> search(String query) {
        return each(client.get("entities?" + query).get("entities"), it -> it.get("title") + " " + it.get("id"));
    }

    @Test
    void entitiesAreFoundByPartRoomAndValueAPageAtATime() {
        assertThat(search("tick=12&limit=2")).containsExactly("room yard 1", "room woods 2");
        assertThat(client.get("entities?tick=12&limit=2").get("next").asInt()).isEqualTo(2);
        assertThat(search("tick=12&after=2")).containsExactly("door 3", "Guard 4", "Wolf 5");
        assertThat(search("tick=12&room=2")).containsExactly("Wolf 5");
        assertThat(search("has=Wolf")).isEmpty();
        assertThat(search("has=Wolf&gone=true")).containsExactly("Wolf 5", "Wolf 7", "Wolf 9");
        assertThat(search("where=hp%3C90")).containsExactly("Guard 4");
        assertThat(search("where=hp%3C90&tick=100")).isEmpty();
        assertThat(search("where=WOODS")).containsExactly("room woods 2");
        Client.Reply mistyped = client.send("GET", "api/entities?where=hpp%3C5");
        assertThat(mistyped.status()).isEqualTo(400);
        assertThat(mistyped.body()).contains("hpp");
    }

    @Test
    void anEntitysTreeMarksWhatChangedAndComesInPieces() {
        JsonNode guard = client.get("entity?id=4&tick=250&field=Guard").get("value");
        assertThat(each(
                        guard.get("children"),
                        it -> it.get("name") + " " + it.get("was") + " " + it.get("changed") + " " + it.get("size")))
                .containsExactly("hp 70 true 0", "notches null false 251");
        JsonNode rest = client.get("entity?id=4&field=Guard.notches&skip=201").at("/value/children");
        assertThat(rest).hasSize(50);
        assertThat(rest.at("/0/path").asText()).isEqualTo("Guard.notches[200]");
        assertThat(client.get("entity?id=4&field=place.room")
                        .at("/value/refers/title")
                        .asText())
                .isEqualTo("room yard");
    }

    @Test
    void aGameThatRecordsInAfterTickIsAnsweredAndPlaysOnAsItWouldHave() {
        simulation.afterTick(timeline::record);
        Client running = new Client(inspector.address(), world::process);
        for (int i = 0; i < 10; i++) {
            assertThat(running.get("why?id=5").at("/writes/0/cause/name").asText())
                    .isEqualTo("fight");
        }

        World twin = Village.world(new History());
        Simulation unwatched = twin.getSystem(Simulation.class);
        unwatched.input().submit(250, 2, new Village.Heal(20));
        Village.play(twin, (int) simulation.tick());
        assertThat(simulation.digest()).isEqualTo(unwatched.digest());
    }

    @Test
    void aNumberHasItsSeriesAndItsChanges() {
        JsonNode hp = client.get("values?id=4&field=Guard.hp");
        assertThat(hp.get("values")).hasToString("[100.0,90.0,80.0,70.0,85.0]");
        long second = hp.at("/ticks/2").asLong();
        assertThat(client.get("change?id=4&field=Guard.hp&next=true&tick=" + second)
                        .get("tick")
                        .asLong())
                .isEqualTo(second + 100);
        assertThat(client.get("change?id=4&field=Guard.hp&tick=" + second)
                        .get("tick")
                        .asLong())
                .isEqualTo(second - 100);
        assertThat(client.get("change?id=4&field=Guard.hp&next=true&tick=250")
                        .get("tick")
                        .isNull())
                .isTrue();

        JsonNode fatigue = client.get("values?id=4&field=gauge 'fatigue'.value&limit=30");
        assertThat(fatigue.get("thinned").asBoolean()).isTrue();
        assertThat(each(fatigue.get("values"), it -> it))
                .hasSizeLessThanOrEqualTo(30)
                .startsWith("1.0")
                .endsWith("300.0");
    }

    @Test
    void whyGoesBackToTheLastChangeAndListsItsWritersInOrder() {
        JsonNode why = client.get("why?id=4&field=Guard.hp");
        assertThat(why.get("tick").asLong()).isEqualTo(250);
        assertThat(each(why.get("writes"), it -> it.at("/cause/text") + ": " + it.at("/changes/0/after")))
                .containsExactly("player 2's command Heal[hp=20]: 90", "a threshold of gauge 'fatigue' of #4: 85");
        assertThat(client.get("why?id=5").at("/writes/0/cause/text").asText())
                .isEqualTo("meeting 'fight' of #4 with #5");
        assertThat(client.get("why?id=5&tick=12").at("/writes/0/cause/text").asText())
                .isEqualTo("alarm 'howl' of #2");
        assertThat(client.get("why?id=6&tick=25").at("/writes/0/cause/text").asText())
                .isEqualTo("walk event ENTERED of #5");
        assertThat(client.get("why?id=6").at("/writes/0/cause/kind").asText()).isEqualTo("ARRIVAL");
    }

    @Test
    void aDiaryHasWhatHappenedOnTicksThatWereNeverRecorded() {
        simulation.advance(100);
        timeline.record();
        Function<JsonNode, Object> line =
                it -> it.at("/entity/title") + " " + it.at("/entity/id") + " " + it.get("what");

        JsonNode yard = client.get("diary?room=1");
        assertThat(yard.get("unexplained").isNull()).isTrue();
        assertThat(each(yard.get("entries"), line))
                .hasSize(20)
                .containsSubsequence(
                        "Wolf 11 died", "Guard 4 met", "flight 12 appeared", "Wolf 11 came", "Wolf 9 died");
        assertThat(each(client.get("diary?room=2&tick=100").get("entries"), line))
                .containsExactly("Wolf 5 left", "Wolf 5 appeared");

        assertThat(each(
                        client.get("why?id=11").get("writes"),
                        it -> it.at("/cause/name") + " "
                                + it.at("/cause/other/title").asText()))
                .containsExactly("howl ", "fight Wolf");
    }

    @Test
    void aLifeIsAsTheQueriesHaveItFromWhicheverTickItIsSought() {
        simulation.advance(100);
        timeline.record();
        Past past = timeline.past();
        Function<JsonNode, OptionalLong> tick = it -> it.isNull() ? OptionalLong.empty() : OptionalLong.of(it.asLong());
        for (long id = 4; id <= 13; id++) {
            JsonNode life = client.get("life?id=" + id + "&tick=" + (1 + id * 97 % 400));
            assertThat(tick.apply(life.get("created"))).isEqualTo(past.created(id));
            assertThat(tick.apply(life.get("deleted"))).isEqualTo(past.deleted(id));
            assertThat(life.get("last").isNull()).isEqualTo(id > 10);
        }
    }

    @Test
    void theMapHasLevelsAndNeighbours() {
        world.getSystem(Rooms.class).focus(simulation.entity(Village.YARD));
        assertThat(each(
                        client.get("rooms").get("rooms"),
                        it -> it.get("name") + " " + it.get("level") + " " + it.get("neighbours")))
                .containsExactly("yard REAL [woods]", "woods ABSTRACT [yard]");
    }

    @Test
    void aTickHasItsCommandsAndItsDigest() {
        assertThat(client.get("tick?tick=250").get("commands"))
                .hasToString("[{\"tick\":250,\"player\":2,\"text\":\"Heal[hp=20]\"}]");
        assertThat(client.get("commands").get("total").asInt()).isEqualTo(1);
        assertThat(Long.parseUnsignedLong(client.get("digest").get("digest").asText(), 16))
                .isEqualTo(simulation.digest());
    }

    @Test
    void placesInThePastAreWhereWalkersAndFlightsWere() {
        World watched = Village.world(new History());
        watched.getSystem(Rooms.class).pinAll(Level.REAL);
        Simulation live = watched.getSystem(Simulation.class);
        Past past = timeline.past();
        List<Long> seen = new ArrayList<>();
        for (int tick = 1; tick < 60; tick++) {
            watched.process();
            for (long id = Village.FIRST_WOLF; id <= Village.FIRST_WOLF + 1; id++) {
                int entity = live.entity(id);
                if (entity >= 0) {
                    double x = id == Village.FIRST_WOLF
                            ? watched.getSystem(Walkers.class).position(entity, new Vector2d()).x
                            : watched.getSystem(Flights.class).body(entity, new Body()).x;
                    assertThat(past.value(id, "place.x", tick).number()).isEqualTo(x);
                    assertThat(past.values(id, "place.x", 0, tick)
                                    .lastEntry()
                                    .getValue()
                                    .number())
                            .isEqualTo(x);
                    assertThat(past.value(id, "place.room", tick).reference())
                            .isEqualTo(
                                    live.stableId(watched.getSystem(Rooms.class).roomOf(entity)));
                    seen.add(id);
                }
            }
        }
        assertThat(seen).contains(Village.FIRST_WOLF, Village.FIRST_WOLF + 1);
    }
}
