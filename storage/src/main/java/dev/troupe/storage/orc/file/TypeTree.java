package dev.troupe.storage.orc.file;

import dev.troupe.storage.store.ByteSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;

/** Reads a footer's list of types, in which each type is followed by its children, as a tree of columns. */
final class TypeTree {
    private static final int MOST_LEVELS = 100;
    private static final int MOST_ALTERNATIVES = 1 << Byte.SIZE;

    private final List<OrcProto.Type> types;
    private final ByteSource file;
    private int next;

    private TypeTree(List<OrcProto.Type> types, ByteSource file) {
        this.types = types;
        this.file = file;
    }

    /** The top-level columns. A file of bare values has the one column {@code value}. */
    static List<FileColumn> columns(List<OrcProto.Type> types, ByteSource file) {
        if (types.isEmpty()) {
            throw file.corrupt("it has no schema");
        }
        FileColumn root = new TypeTree(types, file).read(0, "value", 0);
        return root.kind() == OrcProto.Type.Kind.STRUCT ? root.children() : List.of(root);
    }

    private FileColumn read(int id, String name, int level) {
        if (id != next++ || id >= types.size() || !types.get(id).hasKind() || !hasRightChildren(types.get(id))) {
            throw file.corrupt("its schema is malformed");
        }
        if (level > MOST_LEVELS) {
            throw file.failure("its types have more than " + MOST_LEVELS + " levels", null);
        }
        OrcProto.Type type = types.get(id);
        List<FileColumn> children = new ArrayList<>();
        for (int child : type.getSubtypesList()) {
            String childName = switch (type.getKind()) {
                case STRUCT -> type.getFieldNames(children.size());
                case UNION -> "member" + children.size();
                default -> name;
            };
            children.add(read(child, childName, level + 1));
        }
        return FileColumn.of(id, name, type, List.copyOf(children), file);
    }

    private static boolean hasRightChildren(OrcProto.Type type) {
        int count = type.getSubtypesCount();
        return switch (type.getKind()) {
            case LIST -> count == 1;
            case MAP -> count == 2;
            case STRUCT -> count <= type.getFieldNamesCount();
            case UNION -> count <= MOST_ALTERNATIVES;
            default -> count == 0;
        };
    }
}
