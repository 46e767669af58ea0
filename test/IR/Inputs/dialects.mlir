// The custom syntax of StableHLO, Torch and ONNX, none of which quoin-ir knows.
!bias = tensor<2xbf16>
module @net attributes {mhlo.num_replicas = 1 : i32} {
  func.func public @main(%x: !torch.vtensor<[?,2],f32> {jax.arg_info = "x"}) {
    %0 = stablehlo.constant dense<[[1.000000e+00, 5.000000e-01, 2.500000e-01], [-1.000000e+00, 0.000000e+00, 0x7F800000]]> : tensor<2x3xf32>
    %1 = stablehlo.dot_general %x, %0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
    %2 = torch.vtensor.literal(dense_resource<torch_tensor_2_3_torch.int32> : tensor<2x3xsi32>) : !torch.vtensor<[2,3],si32>
    %3 = onnx.Constant dense<"0x803F0040"> : !bias
    %4 = stablehlo.constant dense<0.000000e+00> : tensor<1024x1024xf32>
    %5 = torch.vtensor.literal(dense_resource<__elided__> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_2_3_torch.int32: "0x04000000010000000200000003000000040000000500000006000000"
    }
  }
#-}
