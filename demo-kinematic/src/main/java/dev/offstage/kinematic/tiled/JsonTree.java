package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import java.io.IOException;

/** Parses Tiled's JSON, with a layer's list of tiles as one text, since that is most of a large map. */
final class JsonTree {
    /** A group layer takes two levels: its object and its list of layers. */
    private static final int DEEPEST = 2 * Limits.NESTING + 16;

    private final JsonFactory factory = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // So that NaN is refused later, with the object that holds it.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            .build();

    JsonNode parse(String text) {
        try (JsonParser whole = factory.createParser(text)) {
            JsonNode root = whole.nextToken() == null ? MissingNode.getInstance() : value(whole);
            if (whole.nextToken() != null) {
                throw new BadInputException("line " + whole.currentLocation().getLineNr()
                        + ": there is more text after the end of the JSON");
            }
            return root;
        } catch (StreamConstraintsException e) {
            throw new BadInputException("a value is too long, or nested deeper than the limit of " + Limits.NESTING, e);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            String cause =
                    e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at.*|\\n.*", "");
            throw new BadInputException(line + "the JSON is damaged or cut short: " + cause, e);
        } catch (IOException e) {
            throw new BadInputException("the JSON is damaged: " + e.getMessage(), e);
        }
    }

    /** The value that begins at the parser's token. An ObjectMapper would add a third of a second to every start. */
    private static JsonNode value(JsonParser json) throws IOException {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = nodes.objectNode();
                while (json.nextToken() == JsonToken.FIELD_NAME) {
                    String name = json.currentName();
                    json.nextToken();
                    boolean isTileList = name.equals("data") && json.isExpectedStartArrayToken();
                    object.set(name, isTileList ? nodes.textNode(commaSeparated(json)) : value(json));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = nodes.arrayNode();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    array.add(value(json));
                }
                yield array;
            }
            case VALUE_NULL -> nodes.nullNode();
            case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(json.getBooleanValue());
            case VALUE_NUMBER_INT -> nodes.numberNode(json.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> nodes.numberNode(json.getDoubleValue());
            default -> nodes.textNode(json.getText());
        };
    }

    private static String commaSeparated(JsonParser json) throws IOException {
        StringBuilder text = new StringBuilder();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            text.append(json.getText()).append(',');
            json.skipChildren();
        }
        return text.toString();
    }
}
