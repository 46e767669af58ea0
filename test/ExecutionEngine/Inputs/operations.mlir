// Operations that build tensors by insertion, in several formats and types.
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#DCSC = #sparse_tensor.encoding<{ map = (i, j) -> (j : compressed, i : compressed), posWidth = 8, crdWidth = 8 }>
#ROWS = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : dense) }>
#DENSE = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : dense) }>
#COO = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton(soa)) }>
#BSC = #sparse_tensor.encoding<{ map = (i, j) -> (j floordiv 2 : dense, i floordiv 2 : compressed, j mod 2 : dense, i mod 2 : dense) }>
#NV24 = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]), crdWidth = 8 }>
#VECTOR = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#BATCHED = #sparse_tensor.encoding<{ map = (i, j, k) -> (i : dense, j : loose_compressed(nonunique), k : singleton) }>
#same = affine_map<(i, j) -> (i, j)>

func.func @main() {
  %plain = arith.constant dense<[[1.0, 0.0, 2.0, 0.0], [0.0, 3.0, 0.0, 4.0]]> : tensor<2x4xf32>
  %csr = sparse_tensor.convert %plain : tensor<2x4xf32> to tensor<2x4xf32, #CSR>
  %dcsc = sparse_tensor.convert %csr : tensor<2x4xf32, #CSR> to tensor<2x4xf32, #DCSC>
  sparse_tensor.print %dcsc : tensor<2x4xf32, #DCSC>
  %rows = sparse_tensor.convert %dcsc : tensor<2x4xf32, #DCSC> to tensor<2x4xf32, #ROWS>
  sparse_tensor.print %rows : tensor<2x4xf32, #ROWS>
  %dense = sparse_tensor.convert %csr : tensor<2x4xf32, #CSR> to tensor<2x4xf32, #DENSE>
  sparse_tensor.print %dense : tensor<2x4xf32, #DENSE>
  %blocks = sparse_tensor.convert %csr : tensor<2x4xf32, #CSR> to tensor<2x4xf32, #BSC>
  sparse_tensor.print %blocks : tensor<2x4xf32, #BSC>
  %groups = sparse_tensor.convert %plain : tensor<2x4xf32> to tensor<2x4xf32, #NV24>
  sparse_tensor.print %groups : tensor<2x4xf32, #NV24>

  %wide = sparse_tensor.concatenate %csr, %dcsc, %plain {dimension = 1 : index}
    : tensor<2x4xf32, #CSR>, tensor<2x4xf32, #DCSC>, tensor<2x4xf32> to tensor<2x12xf32, #COO>
  sparse_tensor.print %wide : tensor<2x12xf32, #COO>
  %flat = tensor.collapse_shape %csr [[0, 1]] : tensor<2x4xf32, #CSR> into tensor<8xf32, #VECTOR>
  sparse_tensor.print %flat : tensor<8xf32, #VECTOR>

  %bytes = tensor.empty() : tensor<2x4xi8, #CSR>
  %sum = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}
    ins(%csr, %rows : tensor<2x4xf32, #CSR>, tensor<2x4xf32, #ROWS>) outs(%bytes : tensor<2x4xi8, #CSR>) {
  ^bb0(%a: f32, %b: f32, %unused: i8):
    %real = arith.addf %a, %b : f32
    %integer = arith.fptosi %real : f32 to i8
    linalg.yield %integer : i8
  } -> tensor<2x4xi8, #CSR>
  sparse_tensor.print %sum : tensor<2x4xi8, #CSR>

  %slots = tensor.empty() : tensor<2x4xf32, #DENSE>
  %negated = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
    ins(%dcsc : tensor<2x4xf32, #DCSC>) outs(%slots : tensor<2x4xf32, #DENSE>) {
  ^bb0(%a: f32, %unused: f32):
    %b = arith.negf %a : f32
    linalg.yield %b : f32
  } -> tensor<2x4xf32, #DENSE>
  sparse_tensor.print %negated : tensor<2x4xf32, #DENSE>

  %spans = arith.constant dense<[0, 2, 3, 4]> : tensor<4xindex>
  %pairs = arith.constant dense<[[0, 1], [2, 2], [99, 99], [1, 0]]> : tensor<4x2xindex>
  %values = arith.constant dense<[1.0, 2.0, 0.0, 3.0]> : tensor<4xf64>
  %batched = sparse_tensor.assemble (%spans, %pairs), %values
    : (tensor<4xindex>, tensor<4x2xindex>), tensor<4xf64> to tensor<2x3x3xf64, #BATCHED>
  sparse_tensor.print %batched : tensor<2x3x3xf64, #BATCHED>
  return
}
