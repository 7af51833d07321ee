package dev.wrasse.training.network;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.List;

/** A terse way to write an ONNX graph. Each method returns the name of the tensor it made. */
final class OnnxGraph {
  static final int FLOAT = TensorProto.DataType.FLOAT_VALUE;
  static final int UINT8 = TensorProto.DataType.UINT8_VALUE;

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("wrasse");

  String input(String name, int type, long... shape) {
    graph.addInput(declaration(name, type, shape));
    return name;
  }

  /** Casts a tensor, and makes it an output. */
  void output(String name, String tensor, int type, long... shape) {
    graph.addNode(
        NodeProto.newBuilder()
            .setOpType("Cast")
            .addInput(tensor)
            .addOutput(name)
            .addAttribute(integer("to", type)));
    graph.addOutput(declaration(name, type, shape));
  }

  private static ValueInfoProto declaration(String name, int type, long... shape) {
    TensorShapeProto.Builder dimensions = TensorShapeProto.newBuilder();
    Arrays.stream(shape).forEach(size -> dimensions.addDimBuilder().setDimValue(size));
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(
                    TypeProto.Tensor.newBuilder().setElemType(type).setShape(dimensions)))
        .build();
  }

  String floats(String name, List<Integer> shape, float... values) {
    TensorProto.Builder tensor = graph.addInitializerBuilder().setName(name).setDataType(FLOAT);
    shape.forEach(size -> tensor.addDims(size));
    for (float value : values) {
      tensor.addFloatData(value);
    }
    return name;
  }

  String constant(float... values) {
    return floats(nextConstant(), values.length == 1 ? List.of() : List.of(values.length), values);
  }

  String longs(long... values) {
    String name = nextConstant();
    graph
        .addInitializerBuilder()
        .setName(name)
        .setDataType(TensorProto.DataType.INT64_VALUE)
        .addDims(values.length)
        .addAllInt64Data(Arrays.stream(values).boxed().toList());
    return name;
  }

  private String nextConstant() {
    return "constant" + graph.getInitializerCount();
  }

  String node(String type, List<String> inputs, AttributeProto... attributes) {
    String name = type + graph.getNodeCount();
    graph
        .addNodeBuilder()
        .setName(name)
        .setOpType(type)
        .addAllInput(inputs)
        .addOutput(name)
        .addAllAttribute(List.of(attributes));
    return name;
  }

  String node(String type, String... inputs) {
    return node(type, List.of(inputs));
  }

  String transpose(String tensor, long... axes) {
    return node("Transpose", List.of(tensor), integers("perm", axes));
  }

  String reshape(String tensor, long... shape) {
    return node("Reshape", tensor, longs(shape));
  }

  String cast(String tensor, int type) {
    return node("Cast", List.of(tensor), integer("to", type));
  }

  static AttributeProto integer(String name, long value) {
    return AttributeProto.newBuilder().setName(name).setType(AttributeType.INT).setI(value).build();
  }

  static AttributeProto integers(String name, long... values) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeType.INTS)
        .addAllInts(Arrays.stream(values).boxed().toList())
        .build();
  }

  static AttributeProto real(String name, float value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeType.FLOAT)
        .setF(value)
        .build();
  }

  static AttributeProto text(String name, String value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeType.STRING)
        .setS(ByteString.copyFromUtf8(value))
        .build();
  }

  GraphProto build() {
    return graph.build();
  }
}
