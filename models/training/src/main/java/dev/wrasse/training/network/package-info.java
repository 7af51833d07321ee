/** Networks as graphs of operator records, the DJL block that trains them and their ONNX export. */
@NullMarked
package dev.wrasse.training.network;

import org.jspecify.annotations.NullMarked;
