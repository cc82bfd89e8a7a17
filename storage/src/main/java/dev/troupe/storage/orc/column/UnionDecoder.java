package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.stream.ByteRuns;
import dev.troupe.storage.orc.stream.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unions, as structs with a field for each alternative, of which all but the tagged one are NULL. */
final class UnionDecoder implements ValueDecoder {
    private final ByteRuns tagStream;
    private final BoundColumn column;
    /** In the order of the wanted fields; null for one that the file lacks. */
    private final List<@Nullable ColumnReader> members;

    private final int[] memberTags;
    private final int[] counts = new int[1 << Byte.SIZE];
    private final Scratch scratch = new Scratch();
    private byte[] tags = {};

    UnionDecoder(ByteRuns tags, BoundColumn column, List<@Nullable ColumnReader> members) {
        this.tagStream = tags;
        this.column = column;
        this.members = members;
        memberTags = column.children().stream()
                .mapToInt(member ->
                        member == null ? -1 : column.stored().children().indexOf(member.stored()))
                .toArray();
    }

    @Override
    public void seek(Positions positions) {
        tagStream.seek(positions);
    }

    @Override
    public void load(int count) {
        tags = tagStream.load(count);
        Arrays.fill(counts, 0);
        for (int i = 0; i < count; i++) {
            counts[tags[i] & 0xFF]++;
        }
        for (int i = 0; i < memberTags.length; i++) {
            ColumnReader member = members.get(i);
            if (member != null) {
                member.loadNext(counts[memberTags[i]]);
            }
        }
    }

    @Override
    public Vector all(int count) {
        List<Vector> fields = new ArrayList<>();
        for (int i = 0; i < memberTags.length; i++) {
            ColumnReader member = members.get(i);
            fields.add(
                    member == null || counts[memberTags[i]] == 0
                            ? Vectors.constant(column.type().children().get(i), null, count)
                            : spread(member.all(), memberTags[i], count, scratch.child(i)));
        }
        return new StructVector(fields, null);
    }

    private Vector spread(Vector values, int tag, int count, Scratch out) {
        int[] places = scratch.ids(count);
        boolean[] nulls = out.nulls(count);
        for (int i = 0, seen = 0; i < count; i++) {
            boolean own = (tags[i] & 0xFF) == tag;
            seen += own ? 1 : 0;
            places[i] = Math.max(0, seen - 1);
            nulls[i] = !own || values.isNull(places[i]);
        }
        return Vectors.gather(values.withNulls(null), places, count, out).withNulls(nulls);
    }
}
