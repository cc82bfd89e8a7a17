package dev.troupe.types;

import java.util.List;

/** Values under keys that are distinct and not NULL. Entries keep the order in which they were made. */
public record MapType(DataType keyType, DataType valueType) implements DataType {
    /** The type of one entry. */
    public StructType entryType() {
        return StructType.of(new StructField("key", keyType), new StructField("value", valueType));
    }

    @Override
    public String sql() {
        return "MAP<" + keyType.sql() + ", " + valueType.sql() + ">";
    }

    @Override
    public List<DataType> children() {
        return List.of(keyType, valueType);
    }

    @Override
    public MapType withChildren(List<DataType> children) {
        return new MapType(children.getFirst(), children.getLast());
    }
}
