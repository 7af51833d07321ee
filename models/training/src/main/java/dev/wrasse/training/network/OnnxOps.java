package dev.wrasse.training.network;

import static dev.wrasse.training.network.OnnxGraph.FLOAT;
import static dev.wrasse.training.network.OnnxGraph.UINT8;
import static dev.wrasse.training.network.OnnxGraph.integer;
import static dev.wrasse.training.network.OnnxGraph.integers;
import static dev.wrasse.training.network.OnnxGraph.real;
import static dev.wrasse.training.network.OnnxGraph.text;

import dev.wrasse.core.picture.Size;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Each operator in ONNX opset 17, using only what TensorRT supports.
 *
 * @param results the tensors of the operators before this one
 */
record OnnxOps(OnnxGraph graph, Size inputSize, List<String> results) {
  String write(Op op, List<String> weights) {
    if (op instanceof Op.Pixels pixels) {
      return pixels(pixels.name());
    } else if (op instanceof Op.Weighted weighted) {
      return graph.node(
          "Mul", results.get(weighted.input()), graph.input(weighted.name(), FLOAT, 1, 1, 1, 1));
    } else if (op instanceof Op.Scaled scaled) {
      return graph.node("Mul", results.get(scaled.input()), graph.constant(scaled.factor()));
    } else if (op instanceof Op.Conv conv) {
      int pad = conv.padding();
      return graph.node(
          "Conv",
          operands(results.get(conv.input()), weights),
          integers("kernel_shape", conv.kernel(), conv.kernel()),
          integers("strides", conv.stride(), conv.stride()),
          integers("pads", pad, pad, pad, pad),
          integer("group", conv.groups()));
    } else if (op instanceof Op.BatchNorm norm) {
      return graph.node(
          "BatchNormalization",
          operands(results.get(norm.input()), weights),
          real("epsilon", Op.BatchNorm.EPSILON));
    } else if (op instanceof Op.LayerNorm norm) {
      List<String> operands =
          operands(graph.transpose(results.get(norm.input()), 0, 2, 3, 1), weights);
      return graph.transpose(
          graph.node("LayerNormalization", operands, real("epsilon", Op.LayerNorm.EPSILON)),
          0,
          3,
          1,
          2);
    } else if (op instanceof Op.Activation activation) {
      return activate(results.get(activation.input()), activation.curve());
    } else if (op instanceof Op.Arithmetic arithmetic) {
      String type =
          switch (arithmetic.operation()) {
            case ADD -> "Add";
            case SUBTRACT -> "Sub";
            case MULTIPLY -> "Mul";
          };
      return graph.node(type, results.get(arithmetic.left()), results.get(arithmetic.right()));
    } else if (op instanceof Op.Concat concat) {
      return graph.node(
          "Concat", concat.inputs().stream().map(results::get).toList(), integer("axis", 1));
    } else if (op instanceof Op.Upsample upsample) {
      return graph.node(
          "Resize",
          List.of(
              results.get(upsample.input()),
              "",
              graph.constant(1, 1, upsample.factor(), upsample.factor())),
          text("mode", upsample.smooth() ? "linear" : "nearest"),
          text("nearest_mode", "floor"),
          text("coordinate_transformation_mode", upsample.smooth() ? "half_pixel" : "asymmetric"));
    } else if (op instanceof Op.PixelShuffle shuffle) {
      return graph.node(
          "DepthToSpace",
          List.of(results.get(shuffle.input())),
          integer("blocksize", shuffle.factor()),
          text("mode", "CRD"));
    } else if (op instanceof Op.Pool pool) {
      return graph.node(
          pool.peak() ? "GlobalMaxPool" : "GlobalAveragePool", results.get(pool.input()));
    } else if (op instanceof Op.Attention attention) {
      return attend(attention);
    } else if (op instanceof Op.ChannelAttention attention) {
      return attendToChannels(attention);
    }
    return gate(results.get(((Op.ChannelGate) op).input()), weights);
  }

  private static List<String> operands(String input, List<String> weights) {
    return Stream.concat(Stream.of(input), weights.stream()).toList();
  }

  private String pixels(String name) {
    String bytes = graph.input(name, UINT8, 1, inputSize.height(), inputSize.width(), 3);
    String planes = graph.transpose(graph.cast(bytes, FLOAT), 0, 3, 1, 2);
    return graph.node(
        "Mul",
        graph.node("Sub", planes, graph.constant(Op.Pixels.MID_GREY)),
        graph.constant(Op.Pixels.GAIN));
  }

  // Opset 17 has no Gelu. This is the spelling that ONNX Runtime and TensorRT fuse into one.
  private String activate(String in, Op.Curve curve) {
    return switch (curve) {
      case RELU -> graph.node("Relu", in);
      case SIGMOID -> graph.node("Sigmoid", in);
      case GELU -> {
        String erf = graph.node("Erf", graph.node("Div", in, graph.constant((float) Math.sqrt(2))));
        yield graph.node(
            "Mul",
            graph.node("Mul", in, graph.node("Add", erf, graph.constant(1))),
            graph.constant(0.5f));
      }
    };
  }

  private String attend(Op.Attention op) {
    IntFunction<String> byHead =
        tensor -> graph.reshape(results.get(tensor), op.heads(), op.channelsPerHead(), -1);
    String likeness =
        graph.node(
            "MatMul",
            graph.transpose(byHead.apply(op.queries()), 0, 2, 1),
            graph.node("Mul", byHead.apply(op.keys()), graph.constant(op.scale())));
    String mixed =
        graph.node(
            "MatMul",
            byHead.apply(op.values()),
            graph.transpose(graph.node("Softmax", likeness), 0, 2, 1));
    return shapedLike(mixed, op.queries());
  }

  private String attendToChannels(Op.ChannelAttention op) {
    String likeness =
        graph.node(
            "MatMul",
            graph.reshape(results.get(op.a1()), op.channels(), 1),
            graph.reshape(results.get(op.a2()), 1, op.channels()));
    return shapedLike(
        graph.node(
            "MatMul",
            graph.node("Softmax", likeness),
            graph.reshape(results.get(op.f()), op.channels(), -1)),
        op.f());
  }

  private String shapedLike(String tensor, int other) {
    return graph.node("Reshape", tensor, graph.node("Shape", results.get(other)));
  }

  private String gate(String in, List<String> weights) {
    String embedded =
        graph.node(
            "Mul",
            root(graph.node("GlobalAveragePool", graph.node("Mul", in, in))),
            weights.get(0));
    String norm =
        root(
            graph.node(
                "ReduceMean", List.of(graph.node("Mul", embedded, embedded)), integers("axes", 1)));
    String drive =
        graph.node(
            "Add",
            graph.node("Mul", graph.node("Div", embedded, norm), weights.get(1)),
            weights.get(2));
    return graph.node("Mul", in, graph.node("Add", graph.node("Tanh", drive), graph.constant(1)));
  }

  private String root(String squares) {
    return graph.node("Sqrt", graph.node("Add", squares, graph.constant(Op.ChannelGate.EPSILON)));
  }
}
