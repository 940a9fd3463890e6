package dev.offstage.kinematic.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.survey.Landing;
import dev.offstage.kinematic.survey.Survey;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A world's rooms and its survey, as text or JSON. */
final class CheckReport {
    private record Tallies(int objects, int machines, int ignored) {}

    private final TiledWorld world;
    private final Survey survey;
    private final Map<ObjectId, String> names = new HashMap<>();

    CheckReport(TiledWorld world, Survey survey) {
        this.world = world;
        this.survey = survey;
        for (RoomPlan room : world.plan().rooms()) {
            room.objects().forEach(object -> names.put(new ObjectId(room.name(), object.id()), object.name()));
        }
    }

    ObjectNode json() {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        ArrayNode rooms = report.putArray("rooms");
        for (RoomPlan room : world.plan().rooms()) {
            Tallies tallies = tallies(room);
            rooms.addObject()
                    .put("name", room.name())
                    .put("objects", tallies.objects())
                    .put("machines", tallies.machines())
                    .put("ignored", tallies.ignored());
        }
        ArrayNode landings = report.putArray("landings");
        for (Landing landing : survey.landings()) {
            landings.addObject()
                    .put("machine", landing.machine().toString())
                    .put("resource", landing.resource())
                    .put("angle", landing.angle())
                    .put("fate", landing.fate().name().toLowerCase(Locale.ROOT))
                    .put("recipient", Objects.toString(landing.recipient(), null))
                    .put("room", landing.room())
                    .put("ticks", landing.ticks())
                    .put("doorsOpen", landing.doorsOpen());
        }
        ArrayNode unfed = report.putArray("unfed");
        survey.unfed()
                .forEach((machine, missing) -> missing.forEach(
                        unfed.addObject().put("machine", machine.toString()).putArray("missing")::add));
        world.warnings().forEach(report.putArray("warnings")::add);
        return report;
    }

    void print(PrintWriter out) {
        Table table = new Table("room", "objects", "machines", "ignored");
        for (RoomPlan room : world.plan().rooms()) {
            Tallies tallies = tallies(room);
            table.add(room.name(), tallies.objects(), tallies.machines(), tallies.ignored());
        }
        table.print(out);

        // The shots of a spread that end alike share a line.
        Map<String, List<Landing>> routes = survey.landings().stream()
                .collect(Collectors.groupingBy(this::route, LinkedHashMap::new, Collectors.toList()));
        out.println();
        routes.forEach((route, shots) -> {
            int soonest = shots.stream().mapToInt(Landing::ticks).min().orElseThrow();
            int latest = shots.stream().mapToInt(Landing::ticks).max().orElseThrow();
            out.println(route + " after " + (soonest == latest ? "" : soonest + " to ") + Table.count(latest, "tick"));
        });
        out.println(routes.isEmpty() ? "No machine makes anything." : "");
        survey.unfed()
                .forEach((machine, missing) ->
                        out.println("Nothing feeds " + label(machine) + " with " + String.join(" or ", missing) + "."));
        if (survey.unfed().isEmpty() && !routes.isEmpty()) {
            out.println("Every machine is fed.");
        }
    }

    private String route(Landing landing) {
        String end = switch (landing.fate()) {
            case DELIVERED -> "lands in " + label(Objects.requireNonNull(landing.recipient()));
            case SPLATTED -> "hits a wall or door in " + landing.room();
            case LEAVES_THE_WORLD -> "leaves the world from " + landing.room();
            case NEVER_LANDS -> "expires in " + landing.room();
        };
        return label(landing.machine()) + ": " + landing.resource()
                + (landing.doorsOpen() ? ", with doors open, " : " ") + Words.printable(end);
    }

    private String label(ObjectId object) {
        String name = names.getOrDefault(object, "");
        return Words.printable(object.toString()) + (name.isEmpty() ? "" : " " + Words.quote(name));
    }

    private Tallies tallies(RoomPlan room) {
        int objects = world.objectCounts().getOrDefault(room.name(), 0);
        List<Part> parts = room.objects().stream()
                .map(ObjectPlan::part)
                .filter(part -> !(part instanceof Part.Marker))
                .toList();
        return new Tallies(
                objects,
                (int) parts.stream().filter(Part.Machine.class::isInstance).count(),
                objects - parts.size());
    }
}
