import torch

from mlcore.training.muon import orthogonalised


def test_singular_values_come_near_one_and_the_directions_stay():
    matrix = torch.randn(48, 16, generator=torch.Generator().manual_seed(0)) * torch.logspace(0, -1.5, 16)
    left, _values, right = torch.linalg.svd(matrix, full_matrices=False)
    stretched = left.T @ orthogonalised(matrix).float() @ right.T
    assert (stretched - torch.eye(16)).abs().max() < 0.35
