package dev.troupe.storage.parquet.file;

import static java.util.Objects.requireNonNull;

import dev.troupe.TroupeException;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.IntervalType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Reads a footer's list of schema elements, in which each is followed by its children, as a tree of fields. */
final class SchemaTree {
    /** A list takes two levels. */
    private static final int MOST_LEVELS = 200;

    private record Node(SchemaElement element, List<Node> children) {
        String name() {
            return requireNonNull(element.getName());
        }

        boolean repeats() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        boolean isList() {
            return element.getConverted_type() == ConvertedType.LIST
                    || (element.getLogicalType() != null
                            && element.getLogicalType().isSetLIST());
        }

        /** Old writers put the mark of a map's entries on the map. */
        boolean isMap() {
            return element.getConverted_type() == ConvertedType.MAP
                    || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                    || (element.getLogicalType() != null
                            && element.getLogicalType().isSetMAP());
        }
    }

    /** Where a field lies: under which levels, and at which path of {@link SparkSchema}. */
    private record Place(int definition, int repetition, String path) {
        Place optional() {
            return new Place(definition + 1, repetition, path);
        }

        Place repeated() {
            return new Place(definition + 1, repetition + 1, path);
        }

        Place child(String step) {
            return new Place(definition, repetition, SparkSchema.child(path, step));
        }
    }

    private final Iterator<SchemaElement> elements;
    private final Map<String, IntervalType> intervals;
    private final ByteSource file;
    private int leaves;

    SchemaTree(List<SchemaElement> elements, Map<String, IntervalType> intervals, ByteSource file) {
        this.elements = elements.iterator();
        this.intervals = intervals;
        this.file = file;
    }

    /** The top-level columns. */
    List<Field> read() {
        Node root = node(0);
        if (elements.hasNext()) {
            throw malformed();
        }
        return fields(root, new Place(0, 0, ""));
    }

    /** The number of leaves that were read. */
    int leaves() {
        return leaves;
    }

    private Node node(int level) {
        if (!elements.hasNext()) {
            throw malformed();
        }
        if (level > MOST_LEVELS) {
            throw file.failure("its schema has more than " + MOST_LEVELS + " levels", null);
        }
        SchemaElement element = elements.next();
        List<Node> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(node(level + 1));
        }
        return new Node(element, children);
    }

    private List<Field> fields(Node group, Place place) {
        return group.children().stream()
                .map(child -> field(child, place.child(child.name())))
                .toList();
    }

    private Field field(Node node, Place place) {
        return switch (node.element().getRepetition_type()) {
            case null -> throw malformed();
            case REQUIRED -> content(node, place);
            case OPTIONAL -> content(node, place.optional());
            case REPEATED ->
                repeated(node, place, content(node, place.repeated().child(SparkSchema.ELEMENT)), false);
        };
    }

    /** The field that {@code node} is, apart from how it repeats. */
    private Field content(Node node, Place place) {
        if (node.children().isEmpty()) {
            if (!node.element().isSetType()) {
                throw malformed();
            }
            return LeafTypes.leaf(
                    node.element(),
                    leaves++,
                    place.definition(),
                    place.repetition(),
                    intervals.get(place.path()),
                    file);
        }
        Node inner = node.children().getFirst();
        if (node.children().size() > 1 || !inner.repeats() || !(node.isList() || node.isMap())) {
            return new Field.Group(node.name(), place.definition(), fields(node, place));
        }
        Place within = place.repeated();
        if (node.isMap() && inner.children().size() == 2) {
            List<Field> entry = List.of(
                    field(inner.children().getFirst(), within.child(SparkSchema.KEY)),
                    field(inner.children().getLast(), within.child(SparkSchema.VALUE)));
            return repeated(node, place, new Field.Group(inner.name(), within.definition(), entry), true);
        }
        Place element = within.child(SparkSchema.ELEMENT);
        return repeated(
                node,
                place,
                isElement(inner, node)
                        ? content(inner, element)
                        : field(inner.children().getFirst(), element),
                false);
    }

    /** Whether a list has two levels, as older writers made them, so that what repeats is the element itself. */
    private static boolean isElement(Node repeated, Node list) {
        return repeated.children().size() != 1
                || repeated.children().getFirst().repeats()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }

    private static Field repeated(Node node, Place place, Field element, boolean isMap) {
        return new Field.Repeated(node.name(), place.definition(), place.repetition() + 1, element, isMap);
    }

    private TroupeException malformed() {
        return file.corrupt("its schema is malformed");
    }
}
