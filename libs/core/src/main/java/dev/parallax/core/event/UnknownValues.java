package dev.parallax.core.event;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event in which a newer version wrote an enum value that this one lacks. The first of these applies: the
 * enum's {@code @JsonEnumDefaultValue}; the enclosing record's entry in {@link SafeReadings}; the enclosing fact or task
 * becomes an unknown one; the event is passed over.
 */
final class UnknownValues {
    private static final ObjectMapper TOLERANT = Json.newMapper()
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .registerModule(new SimpleModule().setDeserializerModifier(new Records()));

    private UnknownValues() {}

    /** Empty if nothing of it can be understood. Throws an {@link IllegalArgumentException} if it is malformed. */
    static <T> Optional<T> read(JsonNode tree, Class<T> type) {
        try {
            return Optional.ofNullable(TOLERANT.convertValue(tree, type));
        } catch (IllegalArgumentException e) {
            if (isUnknownValue(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    static boolean isUnknownValue(@Nullable Throwable failure) {
        return (failure instanceof InvalidFormatException format
                        && format.getTargetType().isEnum())
                || (failure instanceof InvalidTypeIdException kind && kind.getTypeId() != null);
    }

    private static final class Records extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
            Class<?> type = bean.getBeanClass();
            boolean tolerates =
                    SafeReadings.covers(type) || Fact.class.isAssignableFrom(type) || Task.class.isAssignableFrom(type);
            return type.isRecord() && tolerates ? new TolerantRecord(standard) : standard;
        }
    }

    private static final class TolerantRecord extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        TolerantRecord(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new TolerantRecord(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            JsonNode tree = context.readTree(parser);
            if (tree instanceof ObjectNode fields) {
                SafeReadings.apply(handledType(), fields);
            }
            try (JsonParser again = tree.traverse(parser.getCodec())) {
                again.nextToken();
                return _delegatee.deserialize(again, context);
            } catch (JsonMappingException e) {
                if (isUnknownValue(e) && Fact.class.isAssignableFrom(handledType())) {
                    return new Fact.Unknown();
                }
                if (isUnknownValue(e) && Task.class.isAssignableFrom(handledType())) {
                    return new Task.Unknown();
                }
                throw e;
            }
        }
    }
}
