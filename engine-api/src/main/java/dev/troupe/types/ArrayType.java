package dev.troupe.types;

import java.util.List;

/** Lists of values of one type, any of which may be NULL. */
public record ArrayType(DataType elementType) implements DataType {
    @Override
    public String sql() {
        return "ARRAY<" + elementType.sql() + ">";
    }

    @Override
    public List<DataType> children() {
        return List.of(elementType);
    }

    @Override
    public ArrayType withChildren(List<DataType> children) {
        return new ArrayType(children.getFirst());
    }
}
