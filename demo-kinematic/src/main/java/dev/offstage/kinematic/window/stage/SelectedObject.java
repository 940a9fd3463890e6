package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Settings;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import java.util.LinkedHashMap;
import java.util.Map;

/** What keys and the selection panel do to the object that is selected. With none, each says so. */
public record SelectedObject(Session session, RecipeForm form) {
    public void remove() {
        if (require("which to remove")) {
            remove(entity());
        }
    }

    public void turn(double degrees) {
        if (require("which to turn")) {
            session.apply(new Command.Turn(name(entity()), degrees));
        }
    }

    public void changeRecipe() {
        if (!isObject() || !(session.game().planOf(entity()).part() instanceof Part.Machine machine)) {
            session.notices().tell("Click a machine first, to say whose recipe to change");
            return;
        }
        ObjectName name = name(entity());
        form.open("Change the recipe", machine.recipe(), recipe -> session.apply(new Command.SetRecipe(name, recipe)));
    }

    /** Its {@link Settings}, and then where its centre is and how far it is turned. */
    public Map<String, String> properties() {
        ObjectPlan plan = session.game().planOf(entity());
        Map<String, String> properties = new LinkedHashMap<>(Settings.of(plan.part()));
        properties.put("x", rounded(plan.shape().centre().x()));
        properties.put("y", rounded(plan.shape().centre().y()));
        properties.put("rotation", rounded(Math.IEEEremainder(plan.shape().rotation(), 360)));
        return properties;
    }

    /** Changes one of its {@link #properties}, and says whether that worked. */
    public boolean set(String property, String text) {
        return require("which to change") && session.enter(() -> edit(property, text));
    }

    void remove(int fixture) {
        String what = session.game().planOf(fixture).part().className();
        if (session.apply(new Command.Remove(name(fixture)))) {
            session.notices().tell("Removed a " + what + ". Ctrl+Z undoes that.");
        }
    }

    private Command.Edit edit(String property, String text) {
        ObjectName name = name(entity());
        Shape shape = session.game().planOf(entity()).shape();
        Point centre = shape.centre();
        return switch (property) {
            case "x" -> new Command.Move(name, new Point(Numbers.parse(property, text.strip()), centre.y()));
            case "y" -> new Command.Move(name, new Point(centre.x(), Numbers.parse(property, text.strip())));
            case "rotation" -> new Command.Turn(name, Numbers.parse(property, text.strip()) - shape.rotation());
            default -> new Command.SetProperty(name, property, text);
        };
    }

    private boolean require(String purpose) {
        if (!isObject()) {
            session.notices().tell("Click an object first, to say " + purpose);
        }
        return isObject();
    }

    private boolean isObject() {
        return entity() >= 0 && !session.game().flights().isFlying(entity());
    }

    private int entity() {
        return session.selection().entity();
    }

    private ObjectName name(int fixture) {
        return ObjectName.of(session.game().idOf(fixture));
    }

    private static String rounded(double value) {
        return Numbers.format(Math.rint(value * 100) / 100 + 0.0);
    }
}
