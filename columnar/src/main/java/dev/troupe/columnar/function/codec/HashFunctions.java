package dev.troupe.columnar.function.codec;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Hashes and digests. */
public final class HashFunctions {
    private static final HexFormat HEX = HexFormat.of();

    private HashFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                valueHash("hash(x[, ...])", "Spark's 32-bit Murmur3 hash of the arguments.", INT)
                        .kernel(call -> new ValueHash(call, false)),
                valueHash("xxhash64(x[, ...])", "Spark's 64-bit xxHash of the arguments.", BIGINT)
                        .kernel(call -> new ValueHash(call, true)),
                internal("xxhash64_or_null(x)")
                        .binds(arguments -> arguments.call(BIGINT, arguments.values()))
                        .kernel(call -> new ValueHash(call, true)),
                function("crc32(bytes)", "The CRC-32 checksum.")
                        .takes(BINARY)
                        .returns(BIGINT)
                        .rowsFor(_ -> {
                            CRC32 checksum = new CRC32();
                            return row -> {
                                checksum.reset();
                                checksum.update(
                                        row.text(0).data(),
                                        row.text(0).start(),
                                        row.text(0).byteLength());
                                row.set(checksum.getValue());
                            };
                        }),
                digesting("md5(bytes)", "MD5"),
                digesting("sha1(bytes)", "SHA-1").alias("sha"),
                function(
                                "sha2(bytes, bits)",
                                "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits, in hexadecimal; NULL for other sizes.")
                        .takes(BINARY, INT)
                        .returns(STRING)
                        .makesNulls()
                        .rowsFor(_ -> sha2()));
    }

    private static Definition valueHash(String usage, String description, DataType result) {
        return function(usage, description).seesNulls().binds(arguments -> {
            if (arguments.values().stream().anyMatch(value -> value.type().contains(MapType.class::isInstance))) {
                throw arguments.mismatch();
            }
            return arguments.call(result, arguments.values());
        });
    }

    private static Definition digesting(String usage, String algorithm) {
        return function(usage, "The " + algorithm + " digest, in hexadecimal.")
                .takes(BINARY)
                .returns(STRING)
                .rowsFor(_ -> digest(algorithm));
    }

    private static RowFunction sha2() {
        Map<Long, RowFunction> bySize = new HashMap<>();
        return row -> {
            long bits = row.integer(1) == 0 ? 256 : row.integer(1);
            if (bits == 224 || bits == 256 || bits == 384 || bits == 512) {
                bySize.computeIfAbsent(bits, size -> digest("SHA-" + size)).apply(row);
            } else {
                row.setNull();
            }
        };
    }

    private static RowFunction digest(String algorithm) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return row -> {
                digest.update(
                        row.text(0).data(), row.text(0).start(), row.text(0).byteLength());
                byte[] sum = digest.digest();
                EncodingFunctions.setHex(row, sum, 0, sum.length, HEX);
            };
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JVM lacks " + algorithm, e);
        }
    }
}
